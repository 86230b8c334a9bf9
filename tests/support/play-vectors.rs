//! Usage: `play-vectors CDP_ADDRESS`
//!
//! Plays the shared vectors in Rust, as the reference for the bindings: one
//! `{call, args, options}` a line in, and one result or failure a line out.

use std::{error::Error, io::stdin};

use serde_json::{Map, Value};
use tabhand_core::{Caller, Command, library, spec};
use tabhand_host::{Browser, library::Engine};
use tokio::sync::mpsc::unbounded_channel;

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let browser = tabhand_host::connect(&std::env::args().nth(1).ok_or("no address")?).await?;
    for line in stdin().lines() {
        println!("{}", play(&browser, &serde_json::from_str(&line?)?).await?);
    }
    Ok(browser.close().await?)
}

async fn play(browser: &Browser, vector: &Value) -> Result<String, Box<dyn Error>> {
    let (name, args) = (vector["call"].as_str().ok_or("no call")?, &vector["args"]);
    if let Some(function) = library::specs().iter().find(|it| it.name == name) {
        return call(name, &named(function.positionals, vector)).await;
    }
    let command = match spec::commands_where(|row| row.name == name).first() {
        Some(spec) => Command::new(name, named(spec.row.positionals, vector)),
        None => Command::new(args[0].as_str().ok_or("no command")?, args[1].clone()),
    };
    Ok(match async { browser.run(command?, &Caller::default()).await }.await {
        Ok(reply) => reply.json.to_string(),
        Err(error) => serde_json::to_string(&error)?,
    })
}

async fn call(name: &str, params: &Value) -> Result<String, Box<dyn Error>> {
    let (post, mut messages) = unbounded_channel();
    // A runtime may not be dropped inside another.
    let engine = Box::leak(Box::new(Engine::new(move |message| drop(post.send(message)))));
    engine.start(1, 0, name, &params.to_string())?;
    Ok(messages.recv().await.ok_or("no outcome")?.json)
}

fn named(positionals: &[&str], vector: &Value) -> Value {
    let args = vector["args"].as_array().cloned().unwrap_or_default();
    let options = vector["options"].as_object().cloned().unwrap_or_default();
    let positionals = positionals.iter().map(|name| (*name).to_owned());
    positionals.zip(args).chain(options).collect::<Map<_, _>>().into()
}
