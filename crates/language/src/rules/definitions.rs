//! Reads the three ways of writing a kind down: a catalogue file, an Open Rules page, and an entry
//! of a `custom-rules` fence.

use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use super::catalogue;
use crate::puzzle::{Example, KindDefinition, ParameterDefinition};
use crate::source::yaml::{Content, Node};
use crate::source::{Diagnostic, Excerpt, Span};

const FILE_VERSION: &str = "1";
const PARAMETER_KEYS: [&str; 7] =
    ["type", "description", "default", "keyword", "syntax", "empty_when", "shared"];

type Read<T> = Result<T, Diagnostic>;

pub(super) fn catalogue_file(file: &Span) -> Read<KindDefinition> {
    const WHAT: &str = "a kind";
    let root = Node::parse(file)?;
    let version = root.require(WHAT, "version")?.scalar("`version`")?;
    if version.text != FILE_VERSION {
        let fault =
            version.diagnostic(format!("this program reads version {FILE_VERSION} of the kind format"));
        return Err(fault.with_hint("a later release may read this file"));
    }
    let keys = [
        "version",
        "kind",
        "aliases",
        "meaning",
        "parameters",
        "ignores",
        "needs",
        "expects",
        "maths",
        "values",
        "drawing",
        "sketches",
        "example",
    ];
    root.only_keys(WHAT, &keys)?;
    let mut names = vec![root.require(WHAT, "kind")?.scalar("`kind`")?.clone()];
    names.extend(words(&root, "aliases")?);
    let is_word =
        |word: &str| !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'));
    if let Some(name) = names.iter().find(|name| !name.text.split('-').all(is_word)) {
        return Err(name.diagnostic("the name of a kind is lower-case words and digits, joined by `-`"));
    }
    Ok(KindDefinition {
        ignored: words(&root, "ignores")?.into_iter().map(|word| word.text).collect(),
        values: root.get("values").map(|values| formula(values, "values")).transpose()?,
        example: root.get("example").map(example).transpose()?,
        drawing: root.get("drawing").cloned(),
        sketches: words(&root, "sketches")?.into_iter().map(|sketch| sketch.text).collect(),
        ..definition(&root, names, "meaning", maths(&root, WHAT)?, true)?
    })
}

/// The entries of one `custom-rules` fence.
pub fn custom_kinds(fence: &Node) -> Read<Vec<KindDefinition>> {
    const WHAT: &str = "a custom rule";
    let entry = |entry: &Node| {
        entry.only_keys(
            WHAT,
            &[
                "id",
                "url",
                "name",
                "class",
                "parameters",
                "definition",
                "needs",
                "expects",
                "maths",
                "example",
            ],
        )?;
        let named = |key| entry.get(key).map(|name| name.scalar(&format!("`{key}`")).cloned()).transpose();
        let id =
            named("id")?.map(|id| Excerpt { text: format!("#{}", id.text.trim_start_matches('#')), ..id });
        let url = named("url")?.map(custom_url).transpose()?;
        let names = id.into_iter().chain(url).dedup_by(|a, b| a.text == b.text).collect_vec();
        if names.is_empty() {
            return Err(entry.span.first_line().diagnostic("a custom rule needs an `id`"));
        }
        definition(entry, names, "definition", maths(entry, WHAT)?, true)
    };
    fence.list("a `custom-rules` fence")?.iter().map(entry).collect()
}

/// Refuses a `url` that would change what a built-in kind means in this file.
fn custom_url(url: Excerpt) -> Read<Excerpt> {
    if !url.text.starts_with('#') && !url.text.ends_with(".md") {
        return Err(url.diagnostic("a `url` ends in `.md`").with_hint("give the rule an `id` instead"));
    }
    match catalogue::standard_name(&url.text).filter(|name| catalogue::built_in(name).is_some()) {
        Some(name) => Err(url
            .diagnostic(format!("this is the address of the built-in `{name}`"))
            .with_hint("give the rule an `id` instead")),
        None => Ok(url),
    }
}

/// An Open Rules page, or `None` for a page that is no rule. The formula of a rule is the `text`
/// fence under its Maths heading; a page without one gives its name and the reason.
pub(super) fn page(file: &Span) -> Read<Option<Result<KindDefinition, (String, Diagnostic)>>> {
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
    let Some(root) = header.as_ref().map(Node::parse).transpose()? else { return Ok(None) };
    let (Some(kind), None) = (root.get("kind"), root.get("document")) else { return Ok(None) };
    let kind = kind.scalar("`kind`")?.clone();
    Ok(Some(match formula.filter(|_| root.get("alias_of").is_none()) {
        Some(formula) => Ok(definition(&root, vec![kind], "name", Excerpt::verbatim(formula), false)?),
        None => Err((
            kind.text.clone(),
            kind.diagnostic(format!("the page of `{}` has no formula of its own", kind.text)),
        )),
    }))
}

fn maths(root: &Node, what: &str) -> Read<Excerpt> {
    formula(root.require(what, "maths")?, "maths")
}

/// The line that opens a block is left out of the span, or its `|` could pass for the formula's.
fn formula(node: &Node, key: &str) -> Read<Excerpt> {
    let hint = format!("write `{key}: |` and put the formula below it");
    let Excerpt { text, span } = node.scalar(&format!("`{key}`")).map_err(|fault| fault.with_hint(hint))?;
    let written = span.text();
    let start = written.find('\n').filter(|_| written.starts_with(['|', '>'])).unwrap_or(0);
    Ok(Excerpt { text: text.clone(), span: span.part(start..written.len()) })
}

fn definition(
    root: &Node,
    names: Vec<Excerpt>,
    meaning_key: &str,
    maths: Excerpt,
    strict: bool,
) -> Read<KindDefinition> {
    let parameters = root.get("parameters").map_or(Ok(&[][..]), |all| all.map("`parameters`"))?;
    let need = |need: &Node| {
        need.only_keys("a need", &["test", "asks"])?;
        Ok((
            formula(need.require("a need", "test")?, "test")?,
            text(need.require("a need", "asks")?, "`asks`")?,
        ))
    };
    let tests =
        |key| root.get(key).map_or(Ok(&[][..]), |all| all.list(key))?.iter().map(need).collect::<Read<_>>();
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
        sketches: vec![],
    })
}

/// A parameter is a mapping, or just its type. Unless `strict`, the mapping may have any other keys.
fn parameter(name: &Excerpt, node: &Node, strict: bool) -> Read<ParameterDefinition> {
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

fn example(node: &Node) -> Read<Example> {
    node.only_keys("an example", &["board", "rule", "satisfies", "breaks"])?;
    let part = |key| text(node.require("an example", key)?, key);
    let written = &node.require("an example", "board")?.span;
    // A block mapping must stay below its key, with its first line as deep as the others.
    let indent = written.source().text[..written.range().start].rsplit('\n').next().unwrap_or_default();
    let board = match indent.trim() {
        "" => format!("\n{indent}{}", written.text()),
        _ => written.text().to_owned(),
    };
    Ok(Example { board, rule: part("rule")?, satisfies: part("satisfies")?, breaks: part("breaks")? })
}

fn text(node: &Node, what: &str) -> Read<String> {
    Ok(node.scalar(what)?.text.trim().to_owned())
}

fn words(root: &Node, key: &str) -> Read<Vec<Excerpt>> {
    let items = root.get(key).map_or(Ok(&[][..]), |list| list.list(key))?;
    items.iter().map(|item| item.scalar(key).cloned()).collect()
}
