use serde_json::json;

use super::*;

fn shown(url: &str, text: &str) -> Shown {
    (url.to_owned(), text.to_owned())
}

fn masked(redactor: &Redactor, key: &str, text: &str) -> String {
    let line: Value = serde_json::from_str(&redactor.line(json!({ key: text }))).unwrap();
    line[key].as_str().unwrap().to_owned()
}

#[test]
fn a_password_is_masked_in_every_spelling_and_the_structure_is_kept() {
    let mut redactor = Redactor::default();
    assert!(redactor.learn(vec!["step1".into(), "a\"b c".into(), "step1-two".into()], None, None));
    assert!(!redactor.learn(vec!["step1".into()], None, None));
    let page = json!({"url": "http://u:pw@h/?p=a%22b+c", "text": r#"text "a\"b c" step1-two"#});
    let line = redactor.line(json!({"type": "step1", "page": page}));
    let page = json!({"url": "http://u:••••@h/?p=••••", "text": "text \"••••\" ••••"});
    assert_eq!(line, json!({"type": "step1", "page": page}).to_string() + "\n");
}

#[test]
fn a_plain_word_is_masked_only_where_it_stands_as_a_password() {
    let mut redactor = Redactor::default();
    redactor.learn(vec!["admin".into()], None, None);
    for kept in [
        "http://h/admin/home?role=admin",
        "http://h/password/admin",
        "Forgot your password? Ask an admin",
        "textbox \"Password hint\" @e1 = \"admin\"",
        "Password administration",
    ] {
        assert_eq!(masked(&redactor, "text", kept), kept);
    }
    for text in [
        "Your password is admin.",
        "user=ada&pwd=admin",
        r#"text "{\"password\":\"admin\"}""#,
        "cell \"Password\"\n  cell \"admin\"",
        "can't open ada:admin@host",
    ] {
        assert_eq!(masked(&redactor, "text", text), text.replace("admin", MASK));
    }
    assert_eq!(masked(&redactor, "instruction", "Sign in with admin"), "Sign in with ••••");
}

#[test]
fn what_the_page_did_with_a_password_decides_whether_it_is_the_pages_word() {
    let form = "textbox \"PIN\" @e2 password";
    let with_name = format!("textbox \"User\" @e1 = \"ada123\"\n{form}");
    for (secret, before, after, kept) in [
        ("letmein", form, shown("/", &format!("{form}\nstatus \"letmein\"")), false),
        ("letmein", form, shown("/", "heading \"Hello letmein\""), true),
        ("letmein", form, shown("/in", &format!("{form}\nlink \"letmein\"")), true),
        ("ada123", form, shown("/", form), false),
        ("ada123", &*with_name, shown("/", &with_name), true),
    ] {
        let mut redactor = Redactor::default();
        redactor.learn(vec![secret.into()], Some(&shown("/", before)), Some(&after));
        assert_eq!(masked(&redactor, "text", secret) == secret, kept, "{before} {after:?}");
    }
}

#[test]
fn entered_text_is_hidden_when_it_is_or_may_be_a_password() {
    for (text, doubt, shown) in [
        ("pw\n", false, "••••"),
        ("ada", false, "ada"),
        ("ada", true, "••••"),
        ("ada\tother\n", false, "ada\t••••"),
        ("ada\npw\n", false, "ada\n••••"),
        ("pw\tpw", false, "••••\t••••"),
        ("one\ntwo", false, "one\ntwo"),
    ] {
        let mut entered = text.into();
        hide_input(&mut entered, true, &["pw".into()], doubt);
        assert_eq!(entered, shown);
    }
}
