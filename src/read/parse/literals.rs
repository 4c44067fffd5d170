//! The arrays and objects in JavaScript, TypeScript or Python → JSON. Each is cut out, respelled as JSON5, and parsed as that.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value};

use super::SAMPLE_ROWS;
use crate::limits;

/// A line up to the bracket that opens what it assigns or exports. The first group is the variable.
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?m)^[ \t]*(?:export default|(?:\w+ )*([\w$.]+)(?:\["\w+"\])?(?::[^=\n]+)? *=)\s*[\w.]*[\[{(]"#;
    Regex::new(pattern).expect("the pattern is valid")
});
/// A string, a comment, a number that is a key, a word, or any other character.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?s)u?"(?:[^"\\\n]|\\.)*"|u?'(?:[^'\\\n]|\\.)*'|(?://|#)[^\n]*|/\*.*?\*/|[0-9]+:|\w+|."#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// By its extension, or by an assignment near the top.
pub fn is_source(text: &str, extension: &str) -> bool {
    let assigns = |line: &str| (line.contains('=') || line.contains("export default")) && ASSIGNMENT.is_match(line);
    let is_list_file = matches!(extension, "csv" | "tsv" | "md");
    matches!(extension, "js" | "mjs" | "cjs" | "ts" | "py" | "json5" | "lua" | "rb" | "gd")
        || (!is_list_file && text.lines().take(SAMPLE_ROWS).any(assigns))
}

/// An object of each variable's value, or the value if there is just one. None if the largest is more than plain data.
pub fn to_json(text: &str) -> Option<String> {
    if text.len() > limits::CONVERTED_BYTES {
        return None;
    }
    let mut values = Map::new();
    // The size of the largest literal, and whether it parsed.
    let mut largest = (0, false);
    let mut rest = text;
    while let Some((variable, start)) = next_literal(rest, rest.len() == text.len()) {
        let (json5, length) = respelled(&rest[start..])?;
        let value = json5::from_str::<Value>(&json5).ok();
        largest = largest.max((length, value.is_some()));
        values.extend(value.map(|value| (variable.into(), without_parentheses(value))));
        rest = &rest[start + length..];
    }
    let (_, is_parsed) = largest;
    let document = if values.len() == 1 { values.into_values().next()? } else { values.into() };
    is_parsed.then(|| document.to_string())
}

/// The variable of the next literal, and the offset of its bracket. A file may be one literal and nothing else.
fn next_literal(text: &str, is_at_top: bool) -> Option<(&str, usize)> {
    if is_at_top {
        let is_code = |token: &regex::Match| !token.as_str().trim().is_empty() && !is_comment(token.as_str());
        let first = TOKEN.find_iter(text).find(is_code)?;
        if matches!(first.as_str(), "[" | "{" | "(") && !ASSIGNMENT.is_match(text) {
            return Some(("", first.start()));
        }
    }
    let found = ASSIGNMENT.captures(text)?;
    Some((found.get(1).map_or("default", |variable| variable.as_str()), found.get(0)?.end() - 1))
}

fn is_comment(token: &str) -> bool {
    ["#", "//", "/*"].iter().any(|start| token.starts_with(start))
}

/// The literal that `text` begins with as JSON5, and its length in `text`. None if it never ends or is nested too deep.
fn respelled(text: &str) -> Option<(String, usize)> {
    let mut json5 = String::new();
    let mut depth = 0;
    for token in TOKEN.find_iter(text) {
        match token.as_str() {
            "(" => json5.push('['),
            ")" => json5.push(']'),
            "True" | "False" | "None" | "undefined" => json5 += "null",
            comment if is_comment(comment) => {}
            key if key.len() > 1 && key.ends_with(':') => json5 += &format!("\"{}\":", key.trim_end_matches(':')),
            string if string.starts_with("u'") || string.starts_with("u\"") => json5 += &string[1..],
            other => json5 += other,
        }
        match token.as_str() {
            "[" | "{" | "(" if depth == limits::NESTING => return None,
            "[" | "{" | "(" => depth += 1,
            "]" | "}" | ")" if depth == 1 => return Some((json5, token.end())),
            "]" | "}" | ")" => depth -= 1,
            _ => {}
        }
    }
    None
}

/// The argument of a call such as `Object.freeze([…])` has become an array of one.
fn without_parentheses(value: Value) -> Value {
    match value {
        Value::Array(mut members) if members.len() == 1 && !members[0].is_string() => {
            without_parentheses(members.remove(0))
        }
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use crate::read::names_in;

    #[test]
    fn the_literals_of_each_language_give_their_names() {
        for (file, text) in [
            ("a.txt", "['Zor', u\"O'Quil\"]"),
            ("a.py", "import os\nNAMES = (  # it's short\n  ('Zor', 1, True),\n  (\"O'Quil\", 2, None),\n)\n"),
            ("a.js", "// names\nexport default Object.freeze(['Zor', 'O\\'Quil',]);"),
            (
                "a.txt",
                "export const Dex: {[id: string]: Data} = {\n z: {name: 'Zor', skills: {0: 'Dig'}},\n q: {name: \"O'Quil\"},\n};",
            ),
        ] {
            assert_eq!(names_in(file, text), "Zor|O'Quil", "{text}");
        }
        assert!(
            names_in("a.ts", "const a = {\n z: {name: \"Zor\", run() {}},\n q: {name: \"Quil\"},\n};")
                .contains("gives Zor, Quil")
        );
        assert!(names_in("a.lua", "return {\n \"Zor\",\n \"Quil\",\n \"Arn\",\n}").contains("gives Zor, Quil"));
    }
}
