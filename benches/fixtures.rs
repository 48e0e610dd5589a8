//! Times compiling, proving unique and counting: by fixture, by backend, and by encoding.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clausoku::logic::{Rating, Study};
use clausoku::{Compiled, Count, Deadline, Encodings, Options, Puzzle, Strategy, Symmetry, Verdict};
use criterion::{Criterion, criterion_group, criterion_main};
use itertools::Itertools;

const BACKENDS: &[&str] = &[
    "cp",
    "batsat",
    #[cfg(feature = "cadical")]
    "cadical",
];

/// Fixtures that every backend proves quickly.
const QUICK: [&str; 5] =
    ["classic.txt", "killer.rules.md", "pairs.rules.md", "samurai.rules", "shading.rules.md"];

/// A fixture in which each family of constraints does much of the work.
const BY_FAMILY: [(&str, &str); 4] = [
    ("at-most-one", "samurai.rules"),
    ("sums", "killer.rules.md"),
    ("tables", "pairs.rules.md"),
    ("connectivity", "shading.rules.md"),
];

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")
}

fn read(file: &str) -> String {
    fs::read_to_string(folder().join(file)).unwrap()
}

fn stem(file: &str) -> &str {
    file.split('.').next().unwrap()
}

fn on(backend: &str) -> Options {
    let mut options = Options::default();
    options.backend = Strategy::by_name(backend).unwrap();
    options
}

fn compile(file: &str, text: &str, options: &Options) -> Compiled {
    Compiled::new(&Puzzle::parse(file, text).unwrap(), options, &Deadline::never()).unwrap()
}

fn prove(compiled: &Compiled) {
    assert_eq!(compiled.unique(&Deadline::never()).unwrap().verdict, Verdict::Unique);
}

/// `compile` reads and grounds the text, and the default backend starts from there.
fn by_fixture(criterion: &mut Criterion) {
    let files =
        fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for file in files.filter(|file| folder().join(file).is_file()).sorted() {
        let (text, options) = (read(&file), Options::default());
        let compiled = compile(&file, &text, &options);
        let mut group = criterion.benchmark_group(format!("fixture/{}", stem(&file)));
        group.bench_function("compile", |bencher| bencher.iter(|| compile(&file, &text, &options)));
        group.bench_function("unique", |bencher| bencher.iter(|| prove(&compiled)));
        group.bench_function("candidates", |bencher| {
            bencher.iter(|| compiled.candidates(1, &Deadline::never()).unwrap())
        });
    }
}

/// Counting ten times as many solutions should take about ten times as long.
fn by_backend(criterion: &mut Criterion) {
    for backend in BACKENDS {
        let mut group = criterion.benchmark_group(format!("backend/{backend}"));
        for file in QUICK {
            let compiled = compile(file, &read(file), &on(backend));
            group.bench_function(format!("unique/{}", stem(file)), |bencher| {
                bencher.iter(|| prove(&compiled))
            });
        }
        let empty = compile("empty.txt", &".".repeat(36), &on(backend));
        for limit in [500, 5000] {
            let count =
                || assert_eq!(empty.count(Some(limit), &Deadline::never()).unwrap(), Count::Limited(limit));
            group.bench_function(format!("count/{limit}"), |bencher| bencher.iter(count));
        }
    }
}

/// Over twenty minimal classics.
fn by_logic(criterion: &mut Criterion) {
    let study = |seed| {
        let (mut options, never) = (Options::default(), Deadline::never());
        options.seed = seed;
        let puzzle = compile("empty.txt", &".".repeat(81), &options)
            .generate(Symmetry::None, &never)
            .unwrap()
            .unwrap();
        Study::new(Arc::new(Compiled::new(&puzzle, &options, &never).unwrap()), None).unwrap()
    };
    let (studies, mut group) = ((0..20).map(study).collect_vec(), criterion.benchmark_group("rating"));
    for (name, rating) in Rating::NAMED {
        let rate = |study: &Study| study.rate(&[rating], &Deadline::never()).unwrap();
        group.bench_function(name, |bencher| bencher.iter(|| studies.iter().map(rate).collect_vec()));
    }
}

/// Presolve is off, so that the encoding has the whole puzzle to do.
fn by_encoding(criterion: &mut Criterion) {
    for (family, name) in Encodings::alternatives() {
        let (_, file) = BY_FAMILY.into_iter().find(|&(name, _)| name == family).unwrap();
        let mut group = criterion.benchmark_group(format!("encoding/{family}/{name}"));
        for backend in &BACKENDS[1..] {
            let mut options = on(backend);
            options.presolve = false;
            options.encodings.set(&format!("{family}={name}")).unwrap();
            let compiled = compile(file, &read(file), &options);
            if *backend == "batsat" && name != "lazy" {
                group.bench_function("encode", |bencher| {
                    bencher.iter(|| compiled.stats(&Deadline::never()).unwrap())
                });
            }
            group.bench_function(*backend, |bencher| bencher.iter(|| prove(&compiled)));
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20);
    targets = by_fixture, by_backend, by_logic, by_encoding
}
criterion_main!(benches);
