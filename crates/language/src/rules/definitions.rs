//! Reads a kind from a catalogue file or an Open Rules page.

use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use crate::puzzle::{Example, KindDefinition, ParameterDefinition, Sketch};
use crate::source::yaml::{Content, Node};
use crate::source::{Excerpt, Result, Span};

const FILE_VERSION: &str = "1";
#[rustfmt::skip]
const FILE_KEYS: [&str; 13] = [
    "version", "kind", "aliases", "meaning", "parameters", "ignores", "needs", "expects", "maths", "values",
    "drawing", "sketches", "example",
];
const PARAMETER_KEYS: [&str; 7] =
    ["type", "description", "default", "keyword", "syntax", "empty_when", "shared"];

pub(super) fn catalogue_file(root: Node) -> Result<KindDefinition> {
    const WHAT: &str = "a kind";
    let version = root.require(WHAT, "version")?.scalar("`version`")?;
    if version.text != FILE_VERSION {
        let error =
            version.diagnostic(format!("this program reads version {FILE_VERSION} of the kind format"));
        return Err(error.with_hint("a later release may read this file"));
    }
    root.only_keys(WHAT, &FILE_KEYS)?;
    let mut names = vec![root.require(WHAT, "kind")?.scalar("`kind`")?.clone()];
    names.extend(words(&root, "aliases")?);
    let is_word =
        |word: &str| !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'));
    if let Some(name) = names.iter().find(|name| !name.text.split('-').all(is_word)) {
        return Err(name.diagnostic("the name of a kind is lower-case words and digits, joined by `-`"));
    }
    Ok(KindDefinition {
        ignored: words(&root, "ignores")?.into_iter().map(|word| word.text).collect(),
        values: root.get("values").map(|_| formula(&root, WHAT, "values")).transpose()?,
        example: root.get("example").map(example).transpose()?,
        drawing: root.get("drawing").cloned(),
        sketches: root.get("sketches").map(sketches).transpose()?.flatten(),
        ..definition(&root, names, "meaning", formula(&root, WHAT, "maths")?, true)?
    })
}

/// What an Open Rules page describes.
pub(super) enum Page {
    Kind(Box<KindDefinition>),
    /// The name of a kind that it gives no formula of its own.
    NoFormula(Excerpt),
    Other,
}

/// The formula of a rule is the `text` fence under its Maths heading.
pub(super) fn page(file: &Span) -> Result<Page> {
    let (mut header, mut formula, mut heading) = (None, None, "");
    let mut events =
        Parser::new_ext(file.text(), Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let mut content = || {
            let texts = events.by_ref().take_while(|(event, _)| matches!(event, Event::Text(_)));
            texts.map(|(_, range)| file.part(range)).reduce(|first, last| first.through(&last))
        };
        match event {
            Event::Start(Tag::MetadataBlock(_)) if header.is_none() => header = content(),
            Event::Start(Tag::Heading { .. }) => {
                heading = file.text()[range].trim_matches(['#', ' ', '\r', '\n'])
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label)))
                if heading == "Maths" && &*label == "text" =>
            {
                formula = formula.or_else(content);
            }
            _ => {}
        }
    }
    let Some(root) = header.as_ref().map(Node::parse).transpose()? else { return Ok(Page::Other) };
    let (Some(kind), None) = (root.get("kind"), root.get("document")) else { return Ok(Page::Other) };
    let kind = kind.scalar("`kind`")?.clone();
    let Some(formula) = formula.filter(|_| root.get("alias_of").is_none()) else {
        return Ok(Page::NoFormula(kind));
    };
    Ok(Page::Kind(Box::new(definition(&root, vec![kind], "name", Excerpt::verbatim(formula), false)?)))
}

/// The line that opens a block is left out of the span, or its `|` could pass for the formula's.
pub(super) fn formula(root: &Node, what: &str, key: &str) -> Result<Excerpt> {
    let node = root.require(what, key)?;
    let hint = format!("write `{key}: |` and put the formula below it");
    let Excerpt { text, span } = node.scalar(&format!("`{key}`")).map_err(|error| error.with_hint(hint))?;
    let written = span.text();
    let start = written.find('\n').filter(|_| written.starts_with(['|', '>'])).unwrap_or(0);
    Ok(Excerpt { text: text.clone(), span: span.part(start..written.len()) })
}

pub(super) fn definition(
    root: &Node,
    names: Vec<Excerpt>,
    meaning_key: &str,
    maths: Excerpt,
    strict: bool,
) -> Result<KindDefinition> {
    let parameters = root.get("parameters").map_or(Ok(&[][..]), |all| all.map("`parameters`"))?;
    let need = |need: &Node| {
        need.only_keys("a need", &["test", "asks"])?;
        Ok((formula(need, "a need", "test")?, text(need.require("a need", "asks")?, "`asks`")?))
    };
    let tests = |key| items(root, key)?.iter().map(need).collect::<Result<_>>();
    Ok(KindDefinition {
        names,
        meaning: root.get(meaning_key).map_or(Ok(String::new()), |meaning| text(meaning, meaning_key))?,
        parameters: parameters.iter().map(|(name, node)| parameter(name, node, strict)).try_collect()?,
        ignored: vec![],
        needs: tests("needs")?,
        expects: tests("expects")?,
        maths,
        values: None,
        example: None,
        drawing: None,
        sketches: None,
    })
}

/// A parameter is a mapping, or just its type. Unless `strict`, the mapping may have any other keys.
fn parameter(name: &Excerpt, node: &Node, strict: bool) -> Result<ParameterDefinition> {
    let what = format!("the parameter `{}`", name.text);
    let ty = match &node.content {
        Content::Scalar(ty) => ty,
        _ => {
            if strict {
                node.only_keys(&what, &PARAMETER_KEYS)?;
            }
            node.require(&what, "type")?.scalar("`type`")?
        }
    };
    Ok(ParameterDefinition {
        name: name.clone(),
        ty: ty.clone(),
        description: node.get("description").map_or(Ok(String::new()), |node| text(node, "`description`"))?,
        default: node.get("default").cloned(),
        keyword: node.get("keyword").is_some_and(|flag| flag.span.text() == "true"),
    })
}

/// A mapping from titles to lines, or a list of lines. An empty list leaves them to the parameters.
fn sketches(node: &Node) -> Result<Option<Vec<Sketch>>> {
    let sketch = |title: &str, line| Ok(Sketch { title: title.into(), line: text(line, "a sketch")? });
    let sketches: Result<_> = match &node.content {
        Content::Map(entries) => entries.iter().map(|(title, line)| sketch(&title.text, line)).collect(),
        Content::List(lines) if lines.is_empty() => return Ok(None),
        _ => node.list("sketches")?.iter().map(|line| sketch("", line)).collect(),
    };
    sketches.map(Some)
}

fn example(node: &Node) -> Result<Example> {
    node.only_keys("an example", &["board", "rule", "satisfies", "breaks"])?;
    let part = |key| text(node.require("an example", key)?, key);
    let written = &node.require("an example", "board")?.span;
    // A block mapping must stay below its key, with its first line as deep as the others.
    let indent = written.line_before();
    let board = match indent.trim() {
        "" => format!("\n{indent}{}", written.text()),
        _ => written.text().to_owned(),
    };
    Ok(Example { board, rule: part("rule")?, satisfies: part("satisfies")?, breaks: part("breaks")? })
}

fn text(node: &Node, what: &str) -> Result<String> {
    Ok(node.scalar(what)?.text.trim().to_owned())
}

fn items<'a>(root: &'a Node, key: &str) -> Result<&'a [Node]> {
    root.get(key).map_or(Ok(&[]), |list| list.list(key))
}

fn words(root: &Node, key: &str) -> Result<Vec<Excerpt>> {
    items(root, key)?.iter().map(|item| item.scalar(key).cloned()).collect()
}
