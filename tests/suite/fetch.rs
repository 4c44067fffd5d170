use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
};

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// A PokéAPI of two species that no release knows. Their links name another host, which must never be asked.
fn resource(path: &str) -> Value {
    let link =
        |name: &str, id: u32| json!({ "name": name, "url": format!("http://elsewhere.invalid/api/v2/any/{id}/") });
    let list = |links: Vec<Value>| json!({ "count": links.len(), "next": null, "results": links });
    let species = |id, slug, [en, fr]: [&str; 2], parent: Value, varieties: &[&str]| {
        let varieties: Vec<_> = varieties
            .iter()
            .map(|&name| json!({ "is_default": name == varieties[0], "pokemon": link(name, 0) }))
            .collect();
        let names = json!([{ "language": link("en", 9), "name": en }, { "language": link("fr", 5), "name": fr }]);
        json!({ "id": id, "name": slug, "names": names, "generation": link("x", 10), "evolves_from_species": parent, "varieties": varieties })
    };
    match path.split('?').next().unwrap().trim_matches('/') {
        "pokemon" => list(vec![link("tin-pup", 2001), link("dr-hound-calm", 2002), link("dr-hound-wild", 10001)]),
        "pokemon-species" => list(vec![link("tin-pup", 2001), link("dr-hound", 2002)]),
        "type" => list(vec![link("steel", 9)]),
        "type/9" | "type/steel" => {
            json!({ "name": "steel", "pokemon": [{ "slot": 1, "pokemon": link("dr-hound-calm", 2002) }] })
        }
        "pokemon-species/2001" | "pokemon-species/tin-pup" => {
            species(2001, "tin-pup", ["Tin Pup", "Étainou"], Value::Null, &["tin-pup"])
        }
        _ => species(
            2002,
            "dr-hound",
            ["Dr. Hound", "Cabot"],
            link("tin-pup", 2001),
            &["dr-hound-calm", "dr-hound-wild"],
        ),
    }
}

/// Gives the base URL and the paths asked for. `fault` may answer a path with a status line and headers instead.
fn serve(fault: impl Fn(&str) -> Option<&'static str> + Send + 'static) -> (String, Arc<Mutex<Vec<String>>>) {
    let (listener, paths) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(Vec::new())));
    let (url, log) = (format!("http://{}/", listener.local_addr().unwrap()), paths.clone());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head: Vec<_> =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let Some(path) = head.first().and_then(|line| line.split(' ').nth(1)) else { continue };
            log.lock().unwrap().push(path.to_owned());
            let (status, body) = (fault(path).unwrap_or("200 OK"), resource(path).to_string());
            _ = write!(
                stream,
                "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
                body.len()
            );
        }
    });
    (url, paths)
}

#[test]
fn new_species_come_out_right_and_are_compared_if_there_is_no_hash() {
    let (sandbox, (url, paths)) = (Sandbox::new(), serve(|path| path.contains("2002").then_some("403 Forbidden")));
    sandbox.lines(&format!("fetch --base-url {url}"));
    let hound = json!({ "text": "dr hound", "name": "Dr. Hound", "id": 2002, "generation": 10, "types": ["steel"], "evolves_from": "tin pup" });
    assert_eq!(sandbox.records("clean")[1..], [hound]);
    assert_eq!(sandbox.lines("clean --language french"), ["étainou", "cabot"]);
    assert_eq!(sandbox.piped("clean -", "Wild Dr. Hound").out, "dr hound\n");
    paths.lock().unwrap().clear();
    assert!(sandbox.run(&format!("fetch --base-url {url}")).err.contains("up to date"));
    assert!(paths.lock().unwrap().iter().any(|path| path.contains("2001")), "it claimed what it had not checked");
}

#[test]
fn a_damaged_snapshot_blocks_neither_a_list_nor_a_fetch() {
    let (sandbox, (url, _)) = (Sandbox::new().with("a.txt", "Mr. Mime"), serve(|_| None));
    std::fs::create_dir(sandbox.path("home")).unwrap();
    sandbox.write("home/snapshot.json", "{");
    assert_eq!(sandbox.lines("clean a.txt"), ["mr mime"]);
    sandbox.lines(&format!("fetch --base-url {url}"));
    assert_eq!(sandbox.lines("clean"), ["tin pup", "dr hound"]);
}

#[test]
fn a_failed_fetch_stores_no_snapshot_and_the_next_carries_on() {
    let is_down = Arc::new(Mutex::new(true));
    let state = is_down.clone();
    let (url, paths) = serve(move |path| {
        (path.contains("2002") && *state.lock().unwrap()).then_some("429 Slow Down\r\nRetry-After: 600")
    });
    let sandbox = Sandbox::new();
    sandbox.fails(&format!("fetch --base-url {url}"), 1, "wait 600 s");
    assert_eq!(sandbox.lines("clean").len(), 1025);
    *is_down.lock().unwrap() = false;
    paths.lock().unwrap().clear();
    sandbox.lines(&format!("fetch --base-url {url}"));
    assert!(!paths.lock().unwrap().iter().any(|path| path.contains("type")));
    assert_eq!(sandbox.lines("clean"), ["tin pup", "dr hound"]);
}
