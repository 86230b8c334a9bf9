//! What a step's action did that bears on whose text a page shows, whichever tool it was made with.

use serde_json::Value;

use super::{
    reading::acts,
    scripts::{self, Reach},
    text::fold,
};
use crate::run::{json::Loose, literal};

#[derive(Default)]
pub(super) struct Deeds {
    /// The script that it ran, or the mock that it set up, and how far that reaches.
    pub script: Option<(String, Reach)>,
    /// The text that it entered.
    pub entered: Option<String>,
    /// Whether it gave input, or went elsewhere.
    pub acts: bool,
    /// The address that it opened.
    pub opened: Option<String>,
    /// Whether it loaded a document afresh.
    pub loads: bool,
    /// Whether it may have returned to a document that was left as it was.
    pub returns: bool,
}

impl Deeds {
    pub fn of(action: &str) -> Self {
        let (mut deeds, mut rest) = (Self::default(), action);
        while !rest.is_empty() {
            let (name, tail) = rest.split_at(rest.find(['{', '(', ';']).unwrap_or(rest.len()));
            let mut values = serde_json::Deserializer::from_str(tail).into_iter::<Value>();
            let arguments =
                values.next().and_then(Result::ok).unwrap_or_else(|| python_arguments(tail));
            deeds.add(name, &arguments);
            let after = &tail[if arguments.is_object() { values.byte_offset() } else { 0 }..];
            rest = after.strip_prefix(';').unwrap_or_default();
        }
        deeds
    }

    fn add(&mut self, name: &str, arguments: &Value) {
        // tabhand's MCP tools name their command in an argument.
        let name = fold(arguments["command"].as_str().unwrap_or(name));
        let has = |list: &str| {
            name.split(|c: char| !c.is_alphabetic())
                .any(|word| list.split(' ').any(|it| it == word))
        };
        let first = |keys: &[&str]| keys.iter().find_map(|key| arguments[*key].filled());
        let script = if (has("route mock") || has("storage cookies") && has("set")) && !has("list")
        {
            Some((arguments.to_string(), Reach::Lasts))
        } else if has("eval evaluate js javascript code") {
            // One that ran inside a shell's command line, or whose words weren't kept, could be any.
            let source = first(&["expression", "function", "code", "script", "text"]);
            Some(
                source
                    .map_or((name.clone(), Reach::Lingers), |it| (it.clone(), scripts::reach(&it))),
            )
        } else {
            None
        };
        if let Some((source, reach)) = script {
            let (sources, most) = self.script.get_or_insert((String::new(), reach));
            (*sources, *most) = (format!("{sources}\n{source}"), reach.max(*most));
            return;
        }
        self.acts |= acts(&name);
        if has("fill fillform type input press key keys paste") {
            let text = first(&["value", "text", "key", "keys"])
                .or(arguments.items().last().and_then(Loose::filled));
            let fields =
                arguments["fields"].items().iter().filter_map(|field| field["value"].filled());
            self.entered.get_or_insert_default().extend(text.into_iter().chain(fields));
        }
        let url = first(&["url"]).or(arguments[0].filled()).unwrap_or_default();
        let opens = has("open goto navigate") && !has("back");
        self.loads |= has("reload") || (opens && !url.contains('#'));
        self.opened = opens.then_some(url).or(self.opened.take());
        self.returns |= has("back forward navback switch tab tabs");
        for step in arguments["steps"].items().iter().filter(|step| step.is_object()) {
            self.add("", step);
        }
    }
}

/// The strings in a call such as `fill('12', 'Ada')`, as an array.
fn python_arguments(call: &str) -> Value {
    let (mut strings, mut rest) = (Vec::new(), call.strip_prefix('(').unwrap_or_default());
    while let Some((string, after)) = literal::read(rest) {
        strings.push(Value::from(string));
        rest = after.trim_start_matches([',', ' ']);
    }
    strings.into()
}
