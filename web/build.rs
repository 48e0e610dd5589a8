//! Has Node bundle the page. Where it cannot, the build goes on, and keeps the reason for `serve` to give.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Where this is set, as for a release, a build without the page fails.
const REQUIRED: &str = "CLAUSOKU_REQUIRE_PAGE";

fn main() -> Result<(), Box<dyn Error>> {
    for input in ["build.js", "package-lock.json", "src"] {
        println!("cargo::rerun-if-changed={input}");
    }
    println!("cargo::rerun-if-env-changed={REQUIRED}");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let files = match bundle(&out) {
        Ok(entries) => format!("Ok(&[{entries}])"),
        Err(reason) if env::var_os(REQUIRED).is_some() => return Err(reason),
        Err(reason) => {
            println!("cargo::warning=`clausoku serve` will have no page: {reason}");
            format!("Err({:?})", reason.to_string())
        }
    };
    Ok(fs::write(out.join("files.rs"), files)?)
}

fn bundle(out: &Path) -> Result<String, Box<dyn Error>> {
    let page = out.join("page");
    let run = Command::new("node").arg("build.js").arg(&page).arg(out.join("packages")).output();
    let run = run.map_err(|error| format!("Node.js could not be run ({error})"))?;
    if !run.status.success() {
        let said = String::from_utf8_lossy(&run.stderr);
        let reason = said.lines().find(|line| line.to_lowercase().contains("error")).unwrap_or("it failed");
        return Err(format!("Node.js could not bundle it ({})", reason.trim()).into());
    }
    let entry = |file: fs::DirEntry| format!("({:?}, include_str!({:?})),", file.file_name(), file.path());
    let mut entries = fs::read_dir(page)?.map(|file| file.map(entry)).collect::<Result<Vec<_>, _>>()?;
    entries.sort();
    Ok(entries.concat())
}
