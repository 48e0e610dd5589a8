//! `serve`, over plain sockets. tests/browser drives the page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use super::warnings::{WARNED, WARNINGS};
use super::{Desk, KILLER};

const SEVERAL: &str = "sudoku 4x4\ngivens .2.. .4.. 2143 4321";
const BROKEN: &str = "sudoku 4x4\ngivens r1c1=4 r4c4=1\nthermo r1c1-r1c2";

pub struct Server {
    process: Child,
    pub host: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_clausoku"));
        command.args(["serve", "--port", "0", "--no-open", "--json"]).args(flags);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = serde_json::from_str::<Value>(&line).unwrap()["address"].as_str().unwrap().to_owned();
        Self { process, host: address.split('/').nth(2).unwrap().into() }
    }

    /// `HOST` in the headers stands for the server's own.
    fn open(&self, start: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(
            stream,
            "{start} HTTP/1.1\r\nConnection: close\r\n{}\r\n{body}",
            headers.replace("HOST", &self.host)
        )
        .unwrap();
        stream
    }

    fn post(&self, route: &str, body: &Value) -> TcpStream {
        let body = body.to_string();
        let headers =
            format!("Host: HOST\r\nContent-Type: application/json\r\nContent-Length: {}\r\n", body.len());
        self.open(&format!("POST /api/{route}"), &headers, &body)
    }

    fn ask(&self, route: &str, text: &str) -> (u16, Value) {
        let (status, _, body) = reply(self.post(route, &json!({ "text": text })));
        (status, serde_json::from_slice(&body).unwrap())
    }
}

/// The status, the headers and the body.
fn reply(mut stream: TcpStream) -> (u16, String, Vec<u8>) {
    let mut bytes = Vec::new();
    // A server that refuses a body resets the connection, after its reply.
    _ = stream.read_to_end(&mut bytes);
    let end = bytes.windows(4).position(|window| window == b"\r\n\r\n").expect("a reply");
    let head = String::from_utf8(bytes[..end].into()).unwrap();
    (head[9..12].parse().unwrap(), head, bytes[end + 4..].into())
}

#[test]
fn routes_answer_as_their_commands_do() {
    let (server, desk) = (Server::start(&[]), Desk::new());
    let killer = std::fs::read_to_string(KILLER).unwrap();
    let spare = "sudoku 4x4\ngivens 1234 3412 2143 ....";
    let cases = [
        ("unique", &*killer, 0, &["verdict", "solutions"][..]),
        ("unique", "sudoku 4x4\ncage r1c1-r1c2 total ?", 1, &["blanks"]),
        ("unique", "sudoku 4x4\ntermo r1c1-r1c2", 2, &["error"]),
        ("candidates", SEVERAL, 0, &["candidates"]),
        ("count", SEVERAL, 0, &["count", "exact"]),
        ("conflict", BROKEN, 0, &["solvable", "conflict"]),
        ("minimise", spare, 0, &["redundant", "dropped"]),
        ("render", &killer, 0, &["svg"]),
    ];
    for (command, text, exit, fields) in cases {
        desk.write("puzzle", text);
        let (printed, (status, served)) = (desk.json(&[command, "puzzle"], exit), server.ask(command, text));
        assert_eq!(status, if exit == 2 { 422 } else { 200 }, "{served}");
        fields.iter().for_each(|&field| {
            assert!(!served[field].is_null() && served[field] == printed[field], "{command}: {field}")
        });
    }
    assert_eq!(
        reply(server.post("export", &json!({ "text": killer }))).2,
        desk.run(&["export", "puzzle"]).out.as_bytes()
    );
    desk.run(&["explain", "puzzle", "--hint"])
        .prints(0, server.ask("explain", &killer).1["step"].as_str().unwrap());
    assert_eq!(server.ask("convert", &killer).1["text"], killer);
    assert_eq!((server.ask("minimise", SEVERAL).0, server.ask("explain", BROKEN).0), (409, 409));
}

#[cfg(feature = "cadical")]
#[test]
fn a_downloaded_certificate_verifies() {
    let (server, desk) = (Server::start(&[]), Desk::new());
    let archive =
        reply(server.post("certificate", &json!({ "text": "sudoku 4x4\ngivens 1234 3412 2143 ...." }))).2;
    zip::ZipArchive::new(std::io::Cursor::new(archive)).unwrap().extract(desk.0.path()).unwrap();
    desk.run(&["verify", "puzzle.rules", "certificate"]).prints(0, "verified: there is exactly one solution");
    assert_eq!(server.ask("certificate", SEVERAL).0, 409);
}

#[test]
fn a_whole_request_gets_its_response_within_the_servers_time() {
    let server = Server::start(&["--timeout", "0.05"]);
    let ask = |text: &str| {
        let request = json!({ "puzzle": { "text": text }, "query": { "type": "count" }, "timeout": 1000 });
        let (status, _, body) = reply(server.post("request", &request));
        assert_eq!(status, 200);
        serde_json::from_slice::<Value>(&body).unwrap()
    };
    assert_eq!(ask("sudoku 9x9")["exact"], false);
    assert_eq!(ask("sudoku 4x4\nthermo r1c1-")["error"]["line"], 2);
}

#[test]
fn every_example_opens_and_is_drawn() {
    let server = Server::start(&[]);
    let catalogue: Value =
        serde_json::from_slice(&reply(server.open("GET /api/catalogue", "Host: HOST\r\n", "")).2).unwrap();
    assert_eq!(catalogue["kinds"].as_array().unwrap().len(), clausoku::Catalogue::default().names().len());
    assert!(catalogue["examples"][9].is_object());
    for example in catalogue["examples"].as_array().unwrap() {
        let converted = server.ask("convert", example["text"].as_str().unwrap()).1;
        assert_eq!(
            server.ask("render", converted["text"].as_str().unwrap()).1["format"],
            "rules",
            "{}",
            example["name"]
        );
    }
}

#[test]
fn only_its_own_page_on_loopback_is_answered() {
    let server = Server::start(&[]);
    let port = server.host.strip_prefix("127.0.0.1:").unwrap();
    let status = |start, headers: &str| {
        let body = r#"{"text":"sudoku 4x4"}"#;
        reply(server.open(
            start,
            &format!("{}Content-Length: {}\r\n", headers.replace("PORT", port), body.len()),
            body,
        ))
        .0
    };
    let cases = [
        ("Host: HOST\r\n", 200),
        ("Host: localhost:PORT\r\nOrigin: http://localhost:PORT\r\n", 200),
        ("", 403),
        ("Host: elsewhere.example:PORT\r\n", 403),
        ("Host: localhost.elsewhere.example:PORT\r\n", 403),
        ("Host: localhost\r\n", 403),
        ("Host: HOST\r\nHost: elsewhere.example\r\n", 403),
        ("Host: HOST\r\nOrigin: http://elsewhere.example\r\n", 403),
        ("Host: HOST\r\nOrigin: http://127.0.0.1:1\r\n", 403),
        ("Host: HOST\r\nOrigin: null\r\n", 403),
    ];
    for (headers, expected) in cases {
        assert_eq!(status("GET /", headers), expected, "{headers}");
        assert_eq!(
            status("POST /api/count", &format!("{headers}Content-Type: application/json\r\n")),
            expected,
            "{headers}"
        );
    }
    assert_eq!(status("POST /api/count", "Host: HOST\r\nContent-Type: text/plain\r\n"), 415);
    assert_eq!(status("GET /api/count", "Host: HOST\r\n"), 405);
    assert!(
        reply(server.open("GET /", "Host: HOST\r\n", ""))
            .1
            .contains("content-security-policy: default-src 'none'")
    );
    Desk::new().run(&["serve", "--no-open", "--port", port]).refuses("`--port` chooses another");
}

#[test]
fn a_request_names_no_file_and_no_program() {
    let server = Server::start(&[]);
    for path in ["/Cargo.toml", "/../Cargo.toml", "/web/src/main.ts"] {
        assert_eq!(reply(server.open(&format!("GET {path}"), "Host: HOST\r\n", "")).0, 404);
    }
    assert_eq!(server.ask("unique", KILLER).0, 422);
    assert_eq!(reply(server.post("unique", &json!({ "text": SEVERAL, "backend": "true" }))).0, 400);
}

#[test]
fn a_large_body_is_refused_whether_or_not_it_is_announced() {
    let (server, headers) = (Server::start(&[]), "Host: HOST\r\nContent-Type: application/json\r\n");
    assert_eq!(
        reply(server.open("POST /api/count", &format!("{headers}Content-Length: 2000000\r\n"), "")).0,
        413
    );
    let chunk = format!("100001\r\n{}", " ".repeat(0x10_0001));
    assert_eq!(
        reply(server.open("POST /api/count", &format!("{headers}Transfer-Encoding: chunked\r\n"), &chunk)).0,
        413
    );
}

#[test]
fn an_endless_query_holds_its_slot_until_its_client_leaves() {
    let server = Server::start(&["--jobs", "1", "--timeout", "1000"]);
    let endless = server.post("count", &json!({ "text": "sudoku 9x9" }));
    assert!((0..200).any(|_| server.ask("count", SEVERAL).0 == 503));
    assert_eq!(reply(server.open("GET /", "Host: HOST\r\n", "")).0, 200);
    drop(endless);
    assert!((0..10).any(|_| server.ask("count", SEVERAL).0 == 200));
}

#[test]
fn a_count_that_runs_out_of_time_is_not_exact() {
    assert_eq!(Server::start(&["--timeout", "0.05"]).ask("count", "sudoku 9x9").1["exact"], false);
}

#[test]
fn every_route_gives_the_warnings_however_it_ends() {
    let routes =
        ["convert", "render", "unique", "candidates", "count", "conflict", "minimise", "explain", "export"];
    for (timeout, expected) in [("60", &WARNINGS[..]), ("0", &WARNINGS[..2])] {
        let server = Server::start(&["--timeout", timeout]);
        for text in
            [WARNED.into(), WARNED.replace("sum 0", "sum ?"), WARNED.replace("visible 1", "visible 2")]
        {
            for route in routes {
                let body = reply(server.post(route, &json!({ "text": text }))).2;
                let said = match serde_json::from_slice::<Value>(&body) {
                    Ok(fields) => super::warnings::messages(&fields),
                    Err(_) => String::from_utf8(body).unwrap(),
                };
                assert!(
                    expected.iter().all(|warning| said.matches(warning).count() == 1),
                    "{route}, {timeout}: {said}"
                );
            }
        }
    }
}

#[test]
fn a_field_is_refused_by_the_routes_that_do_not_read_it() {
    let server = Server::start(&[]);
    let status = |route, field: &str| reply(server.post(route, &json!({ "text": SEVERAL, field: 1 }))).0;
    assert_eq!([status("count", "limit"), status("explain", "step")], [200; 2]);
    let refused = [("unique", "limit"), ("count", "step"), ("convert", "step"), ("count?limit=1", "limit")];
    assert_eq!(refused.map(|(route, field)| status(route, field)), [400; 4]);
}
