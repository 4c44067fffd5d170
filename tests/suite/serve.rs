use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Stdio},
};

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(sandbox: &Sandbox, options: &str) -> Self {
        let mut command = sandbox.command(&format!("serve --port 0 --generation 1 {options}"));
        let (mut process, mut url) =
            (command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap(), String::new());
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        Self { process, address: url.trim().trim_start_matches("http://").trim_end_matches('/').into() }
    }

    fn post(&self, headers: &str, order: &Value) -> (u16, Value) {
        let (mut stream, body, mut reply) =
            (TcpStream::connect(&self.address).unwrap(), order.to_string(), String::new());
        let head = format!(
            "{headers}\r\nContent-Type: application/json\r\nConnection: close\r\nContent-Length: {}",
            body.len()
        );
        // A refusal may close the connection before the whole request is read.
        _ = stream.write_all(format!("POST /api/names HTTP/1.1\r\n{head}\r\n\r\n{body}").as_bytes());
        _ = stream.read_to_string(&mut reply);
        (
            reply[9..12].parse().unwrap(),
            serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap_or_default(),
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[test]
fn the_api_gives_what_the_command_does_and_only_to_its_own_pages() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let own = format!("Host: {0}\r\nOrigin: http://{0}", server.address);
    let (status, reply) = server.post(&own, &json!({ "seed": 4, "ends_with": "on", "element": "ice" }));
    let names: Vec<_> =
        reply["names"].as_array().unwrap().iter().map(|named| named["name"].as_str().unwrap().to_owned()).collect();
    assert_eq!(
        (status, names),
        (200, sandbox.lines("generate --generation 1 -n 50 --seed 4 --ends-with on --element ice"))
    );

    let (status, reply) = server.post(&own, &json!({ "starts_with": "abcdef", "max_length": 4 }));
    assert_eq!((status, &reply["fields"]), (400, &json!(["starts-with", "max-length"])));
    assert!(reply["error"].as_str().unwrap().starts_with("Beginning has 6 characters"), "{reply}");
    for order in [json!({ "count": 201 }), json!({ "min_length": 31 }), json!({ "theme": "a,b c,d" })] {
        assert_eq!(server.post(&own, &order).0, 400);
    }
    assert_eq!(server.post(&own, &json!({ "words": "a\n".repeat(90_000) })).0, 413);
    assert_eq!(server.post("Host: example.invalid", &json!({})).0, 403);
    assert_eq!(server.post(&format!("Host: {}\r\nOrigin: http://example.invalid", server.address), &json!({})).0, 403);
}

#[test]
fn a_pasted_list_gets_the_servers_filters() {
    let sandbox = Sandbox::new().with("block.txt", "el\n");
    let server = Server::start(&sandbox, "--block block.txt");
    let order = json!({ "seed": 1, "words": include_str!("../../examples/elves.txt") });
    let (_, reply) = server.post(&format!("Host: {}", server.address), &order);
    let csv = reply["csv"].as_str().unwrap().to_lowercase();
    assert!(csv.lines().count() == 51 && !csv.contains("el"), "{csv}");
}

#[test]
fn too_few_names_come_with_the_reason_and_the_field() {
    let server = Server::start(&Sandbox::new(), "");
    let order = json!({ "starts_with": "pika", "ends_with": "chu", "max_length": 7 });
    let (_, reply) = server.post(&format!("Host: {}", server.address), &order);
    assert_eq!(reply["shortfall"]["fields"][0], "max-length");
    assert!(reply["shortfall"]["error"].as_str().unwrap().contains("copies of known names"), "{reply}");
}
