//! Behaviour on a made-up CLI. `tests/contract` holds the same logic against oclif's real parser.

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use super::*;

fn manifest() -> Value {
    let (switch, option) = (json!({"type": "boolean"}), json!({"type": "option"}));
    json!({"version": "1.0.0", "commands": {
        "tab": {"args": {"name": {}}},
        "tab:new": {
            "aliases": ["newtab"],
            "description": "Open a tab.",
            "args": {"url": {"required": true}, "title": {}},
            "flags": {
                "local": switch, "remote": switch,
                "session": {"type": "option", "char": "s"},
                "color": {"type": "boolean", "allowNo": true},
                "tag": {"type": "option", "multiple": true},
                "columns": {"type": "option", "multiple": true, "delimiter": ","},
                "wait": {"type": "option", "options": ["load", "idle"], "default": "load"},
            },
        },
        "push": {"enableJsonFlag": true, "flags": {
            "remote": option, "session": switch,
            "token": {"type": "option", "required": true, "env": "TOKEN"},
            "tree": {"type": "boolean", "exclusive": ["json"], "env": "TREE"},
            "lease": {"type": "boolean", "dependsOn": ["remote"]},
        }},
        "exec": {"strict": false, "args": {}},
    }})
}

fn read(manifest: &Value) -> Contract {
    let contract = Contract::from_manifest(manifest.to_string().as_bytes()).unwrap();
    contract.with_separator(Separator::Space)
}

fn argv(call: Value) -> Result<Vec<String>> {
    read(&manifest()).argv(&Call::from_json(call)?)
}

#[test]
fn flags_are_injected_only_where_they_are_declared() {
    let line = |mut call: Value| {
        (call["mode"], call["session"]) = (json!("remote"), json!("s1"));
        argv(call).unwrap().join(" ")
    };
    assert_eq!(
        line(json!({"command": "newtab", "args": ["u"]})),
        "tab new u --remote --session s1"
    );
    assert_eq!(line(json!({"command": "tab"})), "tab");
    let push = |flags| line(json!({"command": "push", "flags": flags, "env": {"TOKEN": "t"}}));
    assert_eq!(push(json!({})), "push --json");
    assert_eq!(push(json!({"json": false})), "push");
    assert_eq!(push(json!({"tree": true})), "push --tree");
    assert_eq!(read(&manifest()).modeless_commands(), ["exec", "push", "tab"]);
}

#[test]
fn values_that_look_like_something_else_are_guarded() {
    let new =
        |args, flags| argv(json!({"command": "tab new", "args": args, "flags": flags})).unwrap();
    assert_eq!(
        new(json!([-5.0, ""]), json!({"tag": ["a", "-x"]})),
        ["tab", "new", "-5", "", "--tag", "a", "--tag=-x"]
    );
    assert_eq!(
        new(json!(["--help"]), json!({"color": false})),
        ["tab", "new", "--no-color", "--", "--help"]
    );
    assert_eq!(
        new(json!(["u"]), json!({"columns": ["a,b", "-s"]}))[3..],
        ["--columns", "a\\,b", "--columns", "\"-s\""]
    );
    assert_eq!(argv(json!({"command": "tab", "args": ["new"]})).unwrap(), ["tab", "--", "new"]);
    let exec = argv(json!({"command": "exec", "rest": ["npm", "--", "-x"]}));
    assert_eq!(exec.unwrap(), ["exec", "npm", "--", "--", "-x"]);
}

#[test]
fn a_bad_call_is_refused_with_its_cause() {
    let new = |flags| json!({"command": "tab:new", "args": ["u"], "flags": flags});
    for (call, message, hint) in [
        (json!([]), "not a call", "{command"),
        (json!({"command": "tab", "flag": {}}), "unknown field `flag`", ""),
        (json!({"command": "tab", "mode": "cloud"}), "mode: unknown variant", ""),
        (json!({"command": "tab:nwe", "args": ["u"]}), "unknown command", "`tab new`"),
        (json!({"command": "tab:new"}), "tab new: argument `url` is required", "<url> [title]"),
        (json!({"command": "tab:new", "args": {"uri": "u"}}), "unknown argument", "`url`"),
        (json!({"command": "tab", "args": ["a", "b"]}), "unexpected argument `b`", ""),
        (json!({"command": "tab", "args": ["a\0"]}), "NUL", ""),
        (json!({"command": "tab", "args": [1e300]}), "too large", "string"),
        (json!({"command": "exec", "rest": ["a", "b", "a"]}), "reorder", ""),
        (json!({"command": "push"}), "`--token` is required", "`TOKEN`"),
        (json!({"command": "push", "flags": {"token": 1, "lease": true}}), "needs `--remote`", ""),
        (
            json!({"command": "push", "flags": {"token": 1, "json": true}, "env": {"TREE": "1"}}),
            "`--json` can't go with `--tree` (from `TREE`)",
            "",
        ),
        (
            json!({"command": "push", "flags": {"token": 1, "tree": false}, "env": {"TREE": "y"}}),
            "can't be false",
            "",
        ),
        (
            json!({"command": "tab:new", "args": ["u"], "flags": {"remote": true}, "mode": "local"}),
            "contradicts",
            "",
        ),
        (new(json!({"sesion": "a"})), "unknown flag `sesion`", "`--session`"),
        (new(json!({"wait": "idel"})), "must be `load` or `idle`", "`idle`"),
        (new(json!({"session": "-secret"})), "would read that as a flag", ""),
        (new(json!({"session": "--constructor"})), "would read that as a flag", ""),
        (new(json!({"session": ["a", "b"]})), "not a list", ""),
        (new(json!({"local": "yes"})), "takes no value", "true or false"),
    ] {
        let error = argv(call).unwrap_err();
        assert_eq!(error.code, Code::InvalidInput);
        assert!(error.message.contains(message) && error.hint.contains(hint), "{error:?}");
    }
}

#[test]
fn an_argument_cannot_be_skipped() {
    let contract = read(&json!({"commands": {"a": {"args": {"first": {}, "second": {}}}}}));
    let call = Call::from_json(json!({"command": "a", "args": {"second": "x"}})).unwrap();
    assert!(contract.argv(&call).unwrap_err().message.contains("`first` would take"));
}

#[test]
fn an_unknown_separator_builds_ids_and_lints_both_spellings() {
    let contract = Contract::from_manifest(manifest().to_string().as_bytes()).unwrap();
    let call = Call::from_json(json!({"command": "tab new", "args": ["u"]})).unwrap();
    assert_eq!(contract.argv(&call).unwrap(), ["tab:new", "u"]);
    let lint = |contract: &Contract, line: &str| {
        let argv: Vec<_> = line.split(' ').map(str::to_owned).collect();
        contract.lint(&argv, &Env::new()).map(|linted| linted.command)
    };
    assert_eq!(lint(&contract, "tab:new u").unwrap(), "tab:new");
    assert_eq!(lint(&contract, "tab new u").unwrap(), "tab:new");
    assert!(lint(&contract.with_separator(Separator::Colon), "tab new u").is_err());
}

#[test]
fn every_language_and_encoding_carries_the_same_contract() {
    let mut manifest = manifest();
    manifest["commands"]["tab"]["args"]["name"]["options"] = json!(["`${x}`", "'''\\", "\"\"\"é"]);
    let contract = read(&manifest);
    for lang in [Lang::Json, Lang::Ts, Lang::Py] {
        let text = format!("\u{feff}{}", contract.generate(lang).replace('\n', "\r\n"));
        assert!(!text.contains("Open a tab"));
        let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf16] {
            assert_eq!(
                (Contract::parse(bytes).unwrap(), Lang::of(bytes)),
                (contract.clone(), lang)
            );
        }
    }
}

#[test]
fn half_a_surrogate_pair_in_prose_is_passed_over() {
    let text = manifest().to_string().replace("Open a tab.", "\\ud83d");
    let contract = Contract::from_manifest(text.as_bytes()).unwrap();
    assert_eq!(contract.with_separator(Separator::Space), read(&manifest()));
}

#[test]
fn a_wrong_file_is_refused_with_the_place() {
    let contract = read(&manifest()).generate(Lang::Json);
    for (text, message) in [
        ("{\n \"commands\": {\"a", "cut off at line 2 column 16"),
        ("", "cut off at line 1"),
        ("{\"a\": tru}", "line 1 column 10"),
        ("[]", "at the top level, expected an object but found an array"),
        (r#"{"name": "x"}"#, "at `commands`"),
        (r#"{"commands": {"toggle": {"suggested_key": {}}}}"#, "at `commands.toggle`"),
        (r#"{"commands": {"a": {"flags": {"b": {"type": 1}}}}}"#, "`commands.a.flags.b.type`"),
        (&"[".repeat(100_000), "recursion limit"),
        (&contract, "it is a contract"),
    ] {
        let error = Contract::from_manifest(text.as_bytes()).unwrap_err();
        assert!(error.code == Code::InvalidInput && error.message.contains(message), "{error:?}");
    }
    for (text, message) in [
        (manifest().to_string(), "not a contract"),
        (contract.replace("\"version\": 1", "\"version\": 2"), "has version 2"),
        (contract.replace("\"required\": true", "\"required\": 1"), "flags.token.required"),
    ] {
        let error = Contract::parse(text.as_bytes()).unwrap_err();
        assert!(error.code == Code::InvalidInput && error.message.contains(message), "{error:?}");
    }
}

#[test]
fn drift_says_what_changed_and_whether_it_breaks() {
    let flag = |name: &str, key: &str| format!("/commands/tab:new/flags/{name}/{key}");
    let drift = |pointer: &str, value: Value| {
        let mut changed = manifest();
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        let parent = changed.pointer_mut(parent).unwrap().as_object_mut().unwrap();
        if value.is_null() {
            parent.shift_remove(key)
        } else {
            parent.insert(key.into(), value)
        };
        read(&manifest()).drift(&read(&changed))
    };
    use DifferenceKind::*;
    for (pointer, value, kind, text, breaking) in [
        ("/commands/exec", Value::Null, Removed, "command `exec`", true),
        ("/commands/x", json!({"id": "x"}), Added, "command `x`", false),
        ("/commands/exec/strict", json!(true), Changed, "`exec` is now strict", true),
        ("/commands/tab:new/aliases", json!([]), Removed, "alias `newtab`", true),
        ("/commands/tab/args/more", json!({}), Added, "argument `more` of `tab`", false),
        ("/commands/tab/args/name/required", json!(true), Changed, "is now required", true),
        ("/commands/tab:new/flags/tag", Value::Null, Removed, "flag `--tag` of `tab new`", true),
        (
            "/commands/push/flags/k",
            json!({"type": "option", "required": true}),
            Added,
            "required flag",
            true,
        ),
        (&flag("session", "char"), json!("x"), Changed, r#"short flag "s" is now "x""#, true),
        (&flag("local", "type"), json!("option"), Changed, "type", true),
        (&flag("local", "exclusive"), json!(["remote"]), Added, "exclusion of `remote`", true),
        (&flag("wait", "options"), json!(["load"]), Removed, "value `idle`", true),
        (&flag("wait", "options"), json!(["x", "idle", "load"]), Added, "value `x`", false),
        (&flag("wait", "default"), json!("idle"), Changed, "default", false),
        (&flag("wait", "required"), json!(true), Changed, "is now required", false),
    ] {
        let found = drift(pointer, value);
        assert!(found.len() == 1 && found[0].text.contains(text), "{pointer}: {found:?}");
        assert_eq!((found[0].kind, found[0].breaking), (kind, breaking), "{pointer}");
    }
    let swapped = drift("/commands/tab:new/args", json!({"title": {}, "url": {"required": true}}));
    assert!(swapped.len() == 2 && swapped.iter().all(|one| one.breaking), "{swapped:?}");
    assert_eq!(drift("/commands/tab:new/description", json!("Other prose.")), []);
    assert_eq!(drift("/version", json!("1.0.1")), []);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn lint_answers_any_words_on_one_line(words in prop::collection::vec("tab|new|push|-{0,2}[s=é,:\\\\\"\n -]{0,3}|--(tag|columns)", 0..7)) {
        if let Err(error) = read(&manifest()).lint(&words, &Env::new()) {
            prop_assert!(!error.message.contains('\n') && !error.hint.contains('\n'));
        }
    }
}
