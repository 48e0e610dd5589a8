//! Times compiling, proving unique and counting, on every puzzle in `fixtures/`.

use std::fs;
use std::path::Path;

use clausoku::{Compiled, Count, Deadline, Options, Puzzle, Verdict};
use criterion::{Criterion, criterion_group, criterion_main};
use itertools::Itertools;

/// Each fixture's name, without its extensions, and its text.
fn fixtures() -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).sorted();
    let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().split('.').next().unwrap().into();
    paths.map(|path| (name(&path), fs::read_to_string(&path).unwrap())).collect()
}

/// `compile` reads and grounds the text. The queries start from there: they encode, solve and judge.
fn queries(criterion: &mut Criterion) {
    let (options, never) = (Options::default(), Deadline::never());
    for (name, text) in fixtures() {
        let compile = || Compiled::new(&Puzzle::parse(&name, &text).unwrap(), &options, &never).unwrap();
        let compiled = compile();
        let mut group = criterion.benchmark_group(&name);
        group.bench_function("compile", |bencher| bencher.iter(compile));
        group.bench_function("unique", |bencher| {
            bencher.iter(|| assert_eq!(compiled.unique(&never).unwrap().verdict, Verdict::Unique));
        });
        group.bench_function("count", |bencher| {
            bencher.iter(|| assert_eq!(compiled.count(None, &never).unwrap(), Count::Exact(1)));
        });
        group.finish();
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20);
    targets = queries
}
criterion_main!(benches);
