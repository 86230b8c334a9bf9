//! The functions behind the packages' `Contract` class, which holds its contract as JSON text.

use serde_json::Value;
use tabhand_base::{Code, Error, Result};
use tabhand_contract::{Call, Contract, Difference, Env, Lang, Linted, Separator};

use super::function::parameters;

/// A file's text, or the JSON in it.
fn bytes(source: &Value) -> Result<Vec<u8>> {
    match source.as_str() {
        Some(text) if !text.is_empty() && !text.contains(['{', '[']) => {
            Err(Error::new(Code::InvalidInput, "expected JSON, but the text has no object in it")
                .with_hint("Give a file's content, or give its path to `Contract.load`."))
        }
        Some(text) => Ok(text.into()),
        None => Ok(source.to_string().into()),
    }
}

fn held(contract: &str) -> Result<Contract> {
    Contract::parse(contract.as_bytes())
}

parameters! {
    /// Read an oclif manifest, and give its contract.
    struct ContractFromManifest {
        /// The manifest, or its text.
        manifest: Value,
        /// The CLI's `package.json`, or its text.
        package_json: Option<Value>,
        /// What separates the words of a command.
        topic_separator: Option<Separator>,
    }

    /// Write a contract as a file.
    struct ContractGenerate {
        /// The contract, or the text of a generated file.
        contract: Value,
        /// The file's language (default json).
        lang: Option<Lang>,
    }

    /// Build an argv.
    struct ContractArgv {
        /// The contract.
        contract: String,
        /// The call.
        call: Value,
    }

    /// Check an argv.
    struct ContractLint {
        /// The contract.
        contract: String,
        /// The argv, without a program name.
        argv: Vec<String>,
        /// The environment that the CLI will run in.
        env: Option<Env>,
    }

    /// Compare a contract with a newer one.
    struct ContractCompare {
        /// The contract.
        contract: String,
        /// The newer contract or a manifest, or the text of either.
        current: Value,
    }

    /// Tell whether a command takes a flag.
    struct ContractAccepts {
        /// The contract.
        contract: String,
        /// The command.
        command: String,
        /// The flag.
        flag: String,
    }

    /// List a contract's commands.
    struct ContractCommands {
        /// The contract.
        contract: String,
        /// List only those that take no mode.
        modeless: bool,
    }
}

pub(super) fn from_manifest(given: ContractFromManifest) -> Result<String> {
    let mut contract = Contract::from_manifest(&bytes(&given.manifest)?)?;
    if let Some(package) = &given.package_json {
        contract = contract.with_package(&bytes(package)?)?;
    }
    if let Some(separator) = given.topic_separator {
        contract = contract.with_separator(separator);
    }
    Ok(contract.generate(Lang::Json))
}

pub(super) fn generate(given: ContractGenerate) -> Result<String> {
    Ok(Contract::parse(&bytes(&given.contract)?)?.generate(given.lang.unwrap_or_default()))
}

pub(super) fn argv(given: ContractArgv) -> Result<Vec<String>> {
    held(&given.contract)?.argv(&Call::from_json(given.call)?)
}

pub(super) fn lint(given: ContractLint) -> Result<Linted> {
    held(&given.contract)?.lint(&given.argv, &given.env.unwrap_or_default())
}

pub(super) fn drift(given: ContractCompare) -> Result<Vec<Difference>> {
    Ok(held(&given.contract)?.drift(&Contract::parse_either(&bytes(&given.current)?)?))
}

pub(super) fn check(given: ContractCompare) -> Result<()> {
    held(&given.contract)?.check(&Contract::parse_either(&bytes(&given.current)?)?)
}

pub(super) fn accepts(given: ContractAccepts) -> Result<bool> {
    Ok(held(&given.contract)?.accepts_flag(&given.command, &given.flag))
}

pub(super) fn commands(given: ContractCommands) -> Result<Vec<String>> {
    let contract = held(&given.contract)?;
    let ids = if given.modeless { contract.modeless_commands() } else { contract.commands() };
    Ok(ids.into_iter().map(str::to_owned).collect())
}
