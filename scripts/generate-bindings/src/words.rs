//! Spelling names, and wrapping prose.

use heck::{ToLowerCamelCase, ToPascalCase, ToSnakeCase};

const WIDTH: usize = 100;

pub fn pascal(name: &str) -> String {
    name.to_pascal_case()
}

pub fn camel(name: &str) -> String {
    name.to_lower_camel_case()
}

pub fn snake(name: &str) -> String {
    name.to_snake_case()
}

pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// `text` as lines that fit after a margin `margin` wide. Its own line breaks are kept.
pub fn wrap(text: &str, margin: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.split('\n') {
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            if !line.is_empty() && margin + line.chars().count() + 1 + word.chars().count() > WIDTH
            {
                lines.push(std::mem::take(&mut line));
            }
            line += if line.is_empty() { "" } else { " " };
            line += word;
        }
        lines.push(line);
    }
    lines
}
