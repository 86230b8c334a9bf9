//! Logs of MCP tool calls: JSON-RPC traffic, a record a call, or a model's transcript.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{Reading, call, is_own_words, tool_output};
use crate::run::{Ending, Moment::After, Run, Source, Step, Task, json::Loose};

/// How the texts begin that a command-line agent sends as the user, around the user's own.
const NOT_THE_USERS: [&str; 7] = [
    "<command-",
    "<local-command-",
    "<system-reminder>",
    "<environment_context>",
    "<user_instructions>",
    "<permissions instructions>",
    "# AGENTS.md instructions",
];

pub(super) fn read(values: &[Value], reading: Reading) -> Run {
    let mut log = Log { run: Run::default(), waiting: HashMap::new(), reading };
    values.iter().for_each(|value| log.entry(value));
    log.run.ending = match (&log.run.answer, log.waiting.is_empty()) {
        (Some(_), _) => Ending::Completed,
        (None, true) => Ending::Unknown,
        (None, false) => Ending::CutShort,
    };
    log.run
}

struct Log {
    reading: Reading,
    run: Run,
    /// The step of each call that has had no result, by the call's id.
    waiting: HashMap<String, usize>,
}

impl Log {
    fn entry(&mut self, entry: &Value) {
        let first = |keys: &[&str]| keys.iter().map(|key| &entry[*key]).find(|v| !v.is_null());
        let result = first(&["result", "response", "output"]);
        if self.reading == Reading::Current && (entry["isMeta"] == true || self.item(entry)) {
            return;
        }
        if let Value::Array(entries) = entry {
            entries.iter().for_each(|entry| self.entry(entry));
        } else if entry["method"] == "tools/call" {
            self.call(&entry["id"], entry["params"]["name"].text(), &entry["params"]["arguments"]);
            result.into_iter().for_each(|result| self.result(&entry["id"], result));
        } else if entry["role"].is_string() {
            self.message(entry);
        } else if let Some((name, result)) = first(&["tool", "toolName", "name"]).zip(result) {
            let arguments = first(&["arguments", "args", "input", "params"]);
            self.call(&Value::Null, name.text(), arguments.unwrap_or(&Value::Null));
            self.result(&Value::Null, result);
        } else if entry["content"].is_array() {
            self.result(&Value::Null, entry);
        } else if entry["result"]["content"].is_array() || entry["jsonrpc"].is_string() {
            self.response(entry);
        } else if entry["type"] == "result" {
            self.run.answer = entry["result"].filled().or(self.run.answer.take());
        } else {
            self.envelope(entry);
        }
    }

    /// Reads an item of OpenAI's Responses API, of Codex or of Pydantic AI, which browser-use 1
    /// uses. False if it is none of these.
    fn item(&mut self, item: &Value) -> bool {
        let kind = item["part_kind"].as_str().unwrap_or(item["type"].text());
        let first = |keys: &[&str]| {
            keys.iter().map(|key| &item[*key]).find(|it| !it.is_null()).unwrap_or(&Value::Null)
        };
        let (id, name) =
            (first(&["call_id", "tool_call_id", "id"]), first(&["name", "tool_name", "tool"]));
        let given = first(&["arguments", "args", "input", "action", "command"]);
        let call = |log: &mut Self| {
            let parsed = serde_json::from_str(given.text()).ok();
            log.call(id, name.as_str().unwrap_or(kind), parsed.as_ref().unwrap_or(given));
        };
        match kind {
            "response_item" => self.entry(&item["payload"]),
            "item.completed" => self.entry(&item["item"]),
            "function_call" | "custom_tool_call" | "computer_call" | "tool-call" => call(self),
            "function_call_output"
            | "custom_tool_call_output"
            | "computer_call_output"
            | "tool-return" => {
                let output = first(&["output", "content"]);
                // Codex keeps an MCP server's blocks as JSON in a string.
                let blocks = serde_json::from_str(output.text())
                    .ok()
                    .filter(|it: &Value| it[0]["type"].is_string());
                self.result(id, blocks.as_ref().unwrap_or(output));
            }
            "retry-prompt" if name.is_string() => {
                self.result(id, &json!({ "content": item["content"], "isError": true }))
            }
            "mcp_call" | "mcp_tool_call" | "command_execution" => {
                call(self);
                match &item["error"] {
                    Value::Null => {
                        self.result(id, first(&["output", "result", "aggregated_output"]))
                    }
                    error => self.result(id, &json!({ "content": error, "isError": true })),
                }
            }
            "user-prompt" => {
                self.speech("user", item["content"].as_str().unwrap_or(item["content"][0].text()))
            }
            "text" if item["part_kind"].is_string() => {
                self.speech("assistant", item["content"].text())
            }
            "agent_message" => self.speech("assistant", item["text"].text()),
            _ if item["kind"].is_string() && item["parts"].is_array() => self.entry(&item["parts"]),
            _ if item["object"] == "response" => self.entry(&item["output"]),
            // browser-use's whole result.
            _ if item["messages"][0]["parts"].is_array() && item["status"] == "completed" => {
                self.entry(&item["messages"]);
                self.run.answer = item["text"].filled().or(self.run.answer.take());
            }
            _ => return false,
        }
        true
    }

    /// What a logger put around the messages.
    fn envelope(&mut self, entry: &Value) {
        let task = Some(&entry["task"]).filter(|task| !task.is_null());
        if let Some(Ok(task)) = task.map(Task::from_json) {
            self.run.task = task;
        }
        for key in ["message", "messages", "calls", "request", "response"] {
            if entry[key].is_object() || entry[key].is_array() {
                self.entry(&entry[key]);
            }
        }
        let answer = entry["answer"].filled().or(entry["finalAnswer"].filled());
        self.run.answer = answer.or(self.run.answer.take());
    }

    fn response(&mut self, response: &Value) {
        let (id, result) = (&response["id"], &response["result"]);
        if let Some(error) = response["error"]["message"].as_str() {
            if let Some(at) = self.waiting.remove(&id.to_string()) {
                self.run.steps[at].failed(error);
            }
        } else if result["content"].is_array() || result["structuredContent"].is_object() {
            self.result(id, result);
        }
    }

    fn message(&mut self, message: &Value) {
        let (role, content) = (message["role"].text(), &message["content"]);
        if role == "tool" {
            return self.result(&message["tool_call_id"], message);
        }
        self.speech(role, content.text());
        for block in content.items() {
            match block["type"].text() {
                "input_text" | "output_text" if self.reading == Reading::FirstRelease => {}
                "text" | "input_text" | "output_text" => self.speech(role, block["text"].text()),
                "tool_use" | "mcp_tool_use" => {
                    self.call(&block["id"], block["name"].text(), &block["input"]);
                }
                "tool_result" | "mcp_tool_result" => self.result(&block["tool_use_id"], block),
                _ => {}
            }
        }
        for asked in message["tool_calls"].items() {
            let function = &asked["function"];
            let arguments = serde_json::from_str(function["arguments"].text()).unwrap_or_default();
            self.call(&asked["id"], function["name"].text(), &arguments);
        }
    }

    fn speech(&mut self, role: &str, text: &str) {
        match (role, text.trim()) {
            (_, "") => {}
            ("user", text)
                if self.reading == Reading::Current
                    && NOT_THE_USERS.iter().any(|it| text.starts_with(it)) => {}
            ("user", text) if self.run.task.instruction.is_empty() => {
                text.clone_into(&mut self.run.task.instruction);
            }
            // It is the answer unless another call follows.
            ("assistant", text) => match &mut self.run.answer {
                Some(earlier) => earlier.extend(["\n", text]),
                none => *none = Some(text.to_owned()),
            },
            _ => {}
        }
    }

    fn call(&mut self, id: &Value, name: &str, arguments: &Value) {
        let action = if is_own_words(name) { name.to_owned() } else { call(name, arguments) };
        self.waiting.insert(id.to_string(), self.run.steps.len());
        self.run.steps.push(Step { action, reasoning: self.run.answer.take(), ..Step::default() });
    }

    fn result(&mut self, id: &Value, result: &Value) {
        let result =
            if result["result"]["content"].is_array() { &result["result"] } else { result };
        let at = self.waiting.remove(&id.to_string()).unwrap_or_else(|| {
            self.run.steps.push(Step { action: "tool call".to_owned(), ..Step::default() });
            self.run.steps.len() - 1
        });
        let step = &mut self.run.steps[at];
        let mut text = tool_output::read(result.get("content").unwrap_or(result), step);
        // A server usually repeats its structured content as text.
        let structured = tool_output::read(&result["structuredContent"], step);
        if !structured.is_empty() && !text.starts_with('{') {
            text = format!("{text}\n{structured}").trim_start().to_owned();
        }
        if is_own_words(&step.action) {
            step.said(&text);
        } else if result["isError"] == true || result["is_error"] == true {
            step.failed(if text.is_empty() { "the tool failed" } else { &text });
        } else {
            show(&text, step);
        }
    }
}

/// Browser servers give the page's address, and often the page, in a result's text.
fn show(text: &str, step: &mut Step) {
    let labelled = text.lines().take(200).find_map(|line| line.strip_prefix("- Page URL: "));
    let headed = text.lines().take(3).find_map(|line| {
        let (_, url) = line.rsplit_once(" · ")?;
        url.contains("://").then_some(url)
    });
    step.saw(Source::Url, After, labelled.or(headed).unwrap_or_default().trim());
    // Playwright's server first repeats the call as code, which is the agent's own text.
    let echo = text.split_once("### Ran Playwright code");
    let text = echo.map_or(text.to_owned(), |(before, rest)| {
        format!("{before}{}", rest.find("\n### ").map_or("", |at| &rest[at + 1..]))
    });
    let whole = headed.is_some() || text.contains("```yaml") || text.contains("RootWebArea");
    step.saw(if whole { Source::Page } else { Source::Output }, After, text);
}
