//! The files of the page, which are built into the program.

use hyper::StatusCode;

use super::reply::{self, Reply};

/// What to tell the user, if this program was built without the page.
pub fn why_no_page() -> Option<String> {
    let advice = "Install Node.js 20 or later with npm, run `cargo clean`, and build again";
    let reason = clausoku_page::FILES.err()?;
    Some(format!("this clausoku was built without the workbench's page, since {reason}. {advice}"))
}

pub fn file(path: &str) -> Option<Reply> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    if let (Some(notice), "index.html") = (why_no_page(), name) {
        let mut reply = reply::ok("text/plain; charset=utf-8", notice);
        *reply.status_mut() = StatusCode::NOT_IMPLEMENTED;
        return Some(reply);
    }
    let media_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    let (_, text) = clausoku_page::FILES.ok()?.iter().find(|(file, _)| *file == name)?;
    Some(reply::ok(media_type, *text))
}
