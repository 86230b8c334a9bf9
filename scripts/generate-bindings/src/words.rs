//! Spelling names, and wrapping prose.

const WIDTH: usize = 100;

/// The lowercase words of a name in any spelling.
fn split(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    for c in name.chars() {
        if c.is_uppercase() || !c.is_alphanumeric() {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| c.is_alphanumeric()) {
            word.extend(c.to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

pub fn pascal(name: &str) -> String {
    split(name).iter().map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

pub fn camel(name: &str) -> String {
    let pascal = pascal(name);
    pascal[..1].to_lowercase() + &pascal[1..]
}

pub fn snake(name: &str) -> String {
    split(name).join("_")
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
