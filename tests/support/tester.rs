//! A real Chromium, a site for it, and short ways to run commands.

use std::{path::Path, sync::Arc};

use serde_json::{Map, Value, json};
use tabhand_core::{Caller, Code, Command, Error, Reply, Result, spec};
use tabhand_host::{Browser, LaunchOptions, LocalFiles};

use crate::{Protocol, Site};

pub struct Tester {
    pub browser: Browser,
    pub site: Arc<Site>,
    pub caller: Caller,
    folder: Arc<tempfile::TempDir>,
}

impl Tester {
    pub async fn start() -> Self {
        Self::launch(|_| {}).await
    }

    /// A browser with the options that `choose` sets.
    pub async fn launch(choose: impl FnOnce(&mut LaunchOptions)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut options = LaunchOptions::default();
        options.home = Some(folder.path().join("home"));
        options.profile = Some(folder.path().join("profile").to_str().unwrap().to_owned());
        options.chrome_args = vec![
            "--remote-debugging-port=0".into(),
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1".into(),
        ];
        choose(&mut options);
        let browser = tabhand_host::launch(options).await.unwrap();
        let caller = Caller::with_files(Arc::new(LocalFiles::new(folder.path())));
        Self { browser, site: Arc::new(Site::start()), caller, folder: Arc::new(folder) }
    }

    /// A browser that has opened `html`.
    pub async fn on(html: &str) -> Self {
        let tester = Self::start().await;
        tester.show(html).await;
        tester
    }

    /// Opens `html`, and gives its snapshot without the first line.
    pub async fn show(&self, html: &str) -> String {
        let text = self.text("open", self.site.add("/", html)).await;
        text.split_once('\n').map_or("", |(_, body)| body).to_owned()
    }

    /// A second, independent driver of the same browser.
    pub async fn attach(&self) -> Self {
        self.with(tabhand_host::connect(&self.port()).await.unwrap())
    }

    /// An isolated browser in the same Chrome.
    pub async fn isolated(&self) -> Self {
        self.with(self.browser.isolated().await.unwrap())
    }

    fn with(&self, browser: Browser) -> Self {
        Self {
            browser,
            site: self.site.clone(),
            caller: self.caller.clone(),
            folder: self.folder.clone(),
        }
    }

    /// A bare protocol connection to the current tab.
    pub async fn protocol(&self) -> Protocol {
        let tabs = self.json("tab list", ()).await;
        let tab =
            tabs["tabs"].as_array().unwrap().iter().find(|tab| tab["active"] == true).unwrap();
        Protocol::connect(&format!(
            "ws://127.0.0.1:{}/devtools/page/{}",
            self.port(),
            tab["targetId"].as_str().unwrap()
        ))
        .await
    }

    /// The browser's debugging port.
    pub fn port(&self) -> String {
        let file =
            std::fs::read_to_string(self.folder().join("profile/DevToolsActivePort")).unwrap();
        file.lines().next().unwrap().to_owned()
    }

    /// The caller's directory.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// `args` is one positional or a list of them, perhaps ending in an object of options.
    pub async fn run(&self, name: &str, args: impl Into<Value>) -> Result<Reply> {
        self.browser.run(command(name, args.into())?, &self.caller).await
    }

    pub async fn text(&self, name: &str, args: impl Into<Value>) -> String {
        self.reply(name, args.into()).await.text
    }

    pub async fn json(&self, name: &str, args: impl Into<Value>) -> Value {
        self.reply(name, args.into()).await.json
    }

    async fn reply(&self, name: &str, args: Value) -> Reply {
        self.run(name, args.clone())
            .await
            .unwrap_or_else(|error| panic!("{name} {args}: {error:?}"))
    }

    /// Runs a command that must fail with `code`.
    pub async fn fails(&self, code: Code, name: &str, args: impl Into<Value>) -> Error {
        let args = args.into();
        match self.run(name, args.clone()).await {
            Err(error) if error.code == code => error,
            other => panic!("{name} {args} should fail with {code}: {other:?}"),
        }
    }

    /// What the page itself says.
    pub async fn eval(&self, script: &str) -> Value {
        self.json("eval", script).await["result"].take()
    }

    /// The nodes of a full snapshot.
    pub async fn nodes(&self) -> Vec<Value> {
        serde_json::from_value(self.json("snapshot", json!({ "full": true })).await["nodes"].take())
            .unwrap()
    }
}

pub(crate) fn command(name: &str, args: Value) -> Result<Command> {
    let args = match args {
        Value::Array(args) => args,
        Value::Null => Vec::new(),
        one => vec![one],
    };
    let mut positionals = spec::commands_where(|row| row.name == name)[0].row.positionals.iter();
    let mut params = Map::new();
    for arg in args {
        match arg {
            Value::Object(options) => params.extend(options),
            value => drop(params.insert((*positionals.next().unwrap()).to_owned(), value)),
        }
    }
    Command::new(name, params.into())
}
