//! The committed contract, schemas and reference must be what the command tables give.

use std::{collections::BTreeMap, env, fs, path::Path};

use serde_json::Value;

use crate::shell::Shell;

const SCHEMAS: &str = "contract/schemas";

fn generate() -> BTreeMap<String, String> {
    let shell = Shell::new();
    let pretty = |value: &Value| format!("{value:#}\n");
    let mut contract = shell.json(&["commands"]);
    let mut files = BTreeMap::new();
    // Commands share results, so each schema is a file, and the contract refers to it.
    let mut extract = |schema: &mut Value| {
        let name = format!("{}.json", schema["title"].as_str().unwrap());
        let earlier = files.insert(format!("{SCHEMAS}/{name}"), pretty(schema));
        assert!(earlier.is_none_or(|it| it == pretty(schema)), "two schemas are named {name}");
        *schema = serde_json::json!({ "$ref": format!("schemas/{name}") });
    };
    extract(&mut contract["failure"]);
    for command in contract["commands"].as_array_mut().unwrap() {
        extract(&mut command["output"]);
    }
    files.insert("contract/tabhand.json".into(), pretty(&contract));
    files.insert("docs/commands.md".into(), shell.text(&["commands"]) + "\n");
    files
}

#[test]
fn generated_files_have_not_drifted() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let files = generate();
    if env::var_os("REGENERATE").is_some() {
        let _ = fs::remove_dir_all(root.join(SCHEMAS));
        fs::create_dir_all(root.join(SCHEMAS)).unwrap();
        files.iter().for_each(|(path, text)| fs::write(root.join(path), text).unwrap());
    }
    let schemas = fs::read_dir(root.join(SCHEMAS)).unwrap().flatten();
    let schemas = schemas.map(|entry| format!("{SCHEMAS}/{}", entry.file_name().display()));
    let drifted: Vec<_> = (files.keys().cloned().chain(schemas))
        .filter(|path| fs::read_to_string(root.join(path)).ok().as_ref() != files.get(path))
        .collect();
    assert!(drifted.is_empty(), "run `make generate`: {drifted:?}");
}
