//! `serve --fpuzzles`, to a client that sends what the userscript does.

use std::net::TcpStream;

use itertools::Itertools;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::workbench::Server;

const SOLUTION: [i64; 16] = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];

struct Client {
    socket: WebSocket<TcpStream>,
    nonce: u64,
}

fn connect(server: &Server, origin: Option<&str>) -> Option<Client> {
    let mut request = format!("ws://{}", server.host).into_client_request().unwrap();
    request.headers_mut().extend(
        origin
            .map(|origin| ("origin".parse().unwrap(), origin.parse().unwrap()))
            .map(|(name, value)| (Some(name), value)),
    );
    let (socket, _) = tungstenite::client(request, TcpStream::connect(&server.host).unwrap()).ok()?;
    Some(Client { socket, nonce: 0 })
}

fn start(flags: &[&str]) -> (Server, Client) {
    let server = Server::start(&[&["--fpuzzles"], flags].concat());
    let client = connect(&server, Some("https://www.f-puzzles.com")).unwrap();
    (server, client)
}

impl Client {
    fn send(&mut self, command: &str, puzzle: &Value) {
        self.nonce += 1;
        let data = lz_str::compress_to_base64(&puzzle.to_string());
        let message = json!({"nonce": self.nonce, "command": command, "dataType": "fpuzzles", "data": data});
        self.socket.send(Message::text(message.to_string())).unwrap();
    }

    fn next(&mut self) -> Value {
        let replies = std::iter::repeat_with(|| {
            serde_json::from_slice::<Value>(&self.socket.read().unwrap().into_data())
        });
        replies.map(Result::unwrap).find(|reply| reply["nonce"] == self.nonce).unwrap()
    }

    fn ask(&mut self, command: &str, puzzle: &Value) -> Value {
        self.send(command, puzzle);
        self.next()
    }
}

/// With the digits of `SOLUTION` at these places as givens.
fn puzzle(size: usize, places: &[usize]) -> Value {
    let mut grid = json!(vec![vec![json!({}); size]; size]);
    places.iter().for_each(|&place| {
        grid[place / size][place % size] = json!({"value": SOLUTION[place], "given": true})
    });
    json!({"size": size, "grid": grid, "disabledlogic": [], "truecandidatesoptions": []})
}

#[test]
fn it_solves_checks_and_counts_from_the_givens_alone() {
    let (_server, mut client) = start(&[]);
    let mut unique = puzzle(4, &[0, 2, 3, 5, 7, 8, 10, 13]);
    unique["grid"][0][1] = json!({"value": 4, "centerPencilMarks": [3]});
    assert_eq!(client.ask("solve", &unique)["solution"], json!(SOLUTION));
    assert_eq!(
        client.ask("check", &unique),
        json!({"nonce": 2, "type": "count", "count": 1, "inProgress": false})
    );
    assert_eq!(client.ask("check", &puzzle(4, &[]))["count"], 2);
    assert_eq!(client.ask("count", &puzzle(4, &[]))["count"], 288);
    assert_eq!(client.ask("estimate", &puzzle(4, &[]))["ci95_upper"], 288.0);
    unique["grid"][0][1]["given"] = true.into();
    assert_eq!(client.ask("check", &unique)["count"], 0);
    assert_eq!(
        [client.ask("solve", &unique), client.ask("truecandidates", &unique)]
            .map(|reply| reply["type"] == "invalid"),
        [true; 2]
    );
}

#[test]
fn true_candidates_are_counted_up_to_the_cap() {
    let (_server, mut client) = start(&[]);
    let mut loose = puzzle(4, &[0]);
    let first = |reply: Value| json!(reply["solutionsPerCandidate"].as_array().unwrap()[..8]);
    assert_eq!(first(client.ask("truecandidates", &loose)), json!([1, 0, 0, 0, 0, 1, 1, 1]));
    loose["truecandidatesoptions"] = json!(["truecandidatesnumsolutions=30"]);
    assert_eq!(first(client.ask("truecandidates", &loose)), json!([30, 0, 0, 0, 0, 24, 24, 24]));
    // Only locked candidates show that r2c1 is not 3.
    let mut pointing = puzzle(4, &[2, 3]);
    (pointing["truecandidatesoptions"], pointing["disabledlogic"]) =
        (json!(["logical"]), json!(["pointing", "tuples", "aic", "wings", "fishes", "contradictions"]));
    assert_eq!(
        client.ask("truecandidates", &pointing)["solutionsPerCandidate"].as_array().unwrap()[16..20],
        [-1, -1, 1, 1]
    );
}

#[test]
fn steps_go_on_from_the_board_that_the_last_one_left() {
    let (_server, mut client) = start(&[]);
    let mut board = puzzle(4, &[0, 2, 3, 5, 7, 8, 10, 13]);
    let values = |reply: &Value| {
        reply["cells"].as_array().unwrap().iter().map(|cell| cell["value"].as_i64().unwrap()).collect_vec()
    };
    assert_eq!(values(&client.ask("solvepath", &board)), SOLUTION);
    for step in 0..=8 {
        let reply = client.ask("step", &board);
        assert_eq!(reply["message"] == "Initial candidates.\n", step == 0);
        assert_eq!(
            values(&reply).iter().zip(SOLUTION).filter(|(value, right)| **value == *right).count(),
            8 + step
        );
        for (place, cell) in reply["cells"].as_array().unwrap().iter().enumerate() {
            let entry = &mut board["grid"][place / 4][place % 4];
            (entry["value"], entry["centerPencilMarks"]) =
                (cell["value"].clone(), cell["candidates"].clone());
        }
    }
    board["grid"][0][1]["value"] = 4.into();
    let reply = client.ask("step", &board);
    assert!(reply["isValid"] == false && reply["message"].as_str().unwrap().contains("r1c2=4"), "{reply}");
}

#[test]
fn a_rule_that_cannot_be_read_is_an_error_in_plain_text() {
    let (_server, mut client) = start(&["--ignore-unknown"]);
    let mut odd = puzzle(4, &[]);
    odd["<b>novel</b>"] = json!([{"cells": ["R1C1"]}]);
    for command in ["truecandidates", "solve", "check", "count", "estimate", "solvepath", "step"] {
        let reply = client.ask(command, &odd);
        let message = reply["message"].as_str().unwrap();
        assert!(reply["type"] == "invalid" && message.contains("novel") && !message.contains('<'), "{reply}");
    }
    for (command, data) in
        [("dance", puzzle(4, &[])), ("step", json!({"grid": [[1], 2]})), ("solve", json!([]))]
    {
        assert_eq!(client.ask(command, &data)["type"], "invalid");
    }
}

#[test]
fn a_cancel_frees_the_only_thread() {
    let (_server, mut client) = start(&["--jobs", "1"]);
    assert_eq!(client.ask("count", &puzzle(9, &[]))["inProgress"], true);
    assert_eq!(client.ask("cancel", &Value::Null)["type"], "canceled");
    assert_eq!(client.ask("count", &puzzle(4, &[]))["count"], 288);
}

#[test]
fn other_origins_are_refused() {
    let server = Server::start(&["--fpuzzles"]);
    let others = [
        "https://example.com",
        "https://notf-puzzles.com",
        "https://f-puzzles.com.example.com",
        "http://f-puzzles.com",
        "null",
    ];
    assert!(others.map(Some).into_iter().chain([None]).all(|origin| connect(&server, origin).is_none()));
    assert!(connect(&server, Some("https://f-puzzles.com")).is_some());
}
