//! Keeps other sites out. A page elsewhere can make a browser send requests to loopback, directly or
//! under a name of its own that resolves there, but it cannot forge `Host` or `Origin`.

use hyper::header::{CONTENT_TYPE, HOST, ORIGIN};
use hyper::{HeaderMap, Method, StatusCode};
use itertools::Itertools;

use super::reply::Refusal;

/// The host that the request names, if that is this server.
pub fn own_host(headers: &HeaderMap, port: u16) -> Option<&str> {
    let is_ours = |host: &&str| {
        let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && named_port == port.to_string()
    };
    headers.get_all(HOST).iter().exactly_one().ok()?.to_str().ok().filter(is_ours)
}

pub fn admit(method: &Method, headers: &HeaderMap, port: u16) -> Result<(), Refusal> {
    let all = |name| headers.get_all(name).iter().map(|value| value.to_str().unwrap_or_default());
    let Some(host) = own_host(headers, port) else {
        let fault = format!("the host must be 127.0.0.1:{port} or localhost:{port}");
        return Err(Refusal::new(StatusCode::FORBIDDEN, fault));
    };
    if all(ORIGIN).any(|origin| origin.strip_prefix("http://") != Some(host)) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "requests from other pages are refused"));
    }
    // No form can send this type, and no script elsewhere without asking first.
    let is_json = |ty: &str| {
        ty.split(';').next().is_some_and(|name| name.trim().eq_ignore_ascii_case("application/json"))
    };
    if method == Method::POST && !all(CONTENT_TYPE).exactly_one().is_ok_and(is_json) {
        let fault = "the content type must be application/json";
        return Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, fault));
    }
    Ok(())
}
