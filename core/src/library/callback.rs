//! Calling a function that the user wrote in the host language.

use std::{borrow::Cow, marker::PhantomData};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{DeserializeOwned, Error as _},
};
use serde_json::Value;
use tabhand_base::{Code, Error, Result, text};

use super::{Context, Message, json::write};

/// A parameter that is a function from `A` to `R`, or to a promise of one.
///
/// The packages write any function among a call's parameters as `{"$function": NUMBER}`.
pub struct HostFunction<A, R>(u32, PhantomData<fn(A) -> R>);

impl<'de, A, R> Deserialize<'de> for HostFunction<A, R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = Value::deserialize(deserializer)?["$function"].as_u64();
        let number = number.and_then(|number| number.try_into().ok());
        Ok(Self(number.ok_or_else(|| D::Error::custom("expected a function"))?, PhantomData))
    }
}

impl<A: JsonSchema, R: JsonSchema> JsonSchema for HostFunction<A, R> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Function_{}_{}", A::schema_name(), R::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "object",
            "x-function": {
                "argument": generator.subschema_for::<A>(),
                "result": generator.subschema_for::<R>(),
            },
        })
    }
}

/// A [`HostFunction`] that can be called.
pub struct Callback<A, R> {
    context: Context,
    function: HostFunction<A, R>,
}

impl Context {
    /// Makes callable a function that came in this call's parameters or in a callback's answer.
    pub fn callback<A, R>(&self, function: HostFunction<A, R>) -> Callback<A, R> {
        Callback { context: self.clone(), function }
    }

    /// As [`callback`](Self::callback), for a function that its owner keeps.
    pub(super) fn bind<A, R>(&self, function: &HostFunction<A, R>) -> Callback<A, R> {
        self.callback(HostFunction(function.0, PhantomData))
    }
}

impl<A: Serialize, R: DeserializeOwned> Callback<A, R> {
    /// Calls it and waits for its answer, with no deadline of its own.
    ///
    /// If it throws a tabhand error, that is the error; anything else thrown is a `script_error`.
    pub async fn call(&self, argument: &A) -> Result<R> {
        let question = self.context.hub().ask();
        self.post(argument, question.number)?;
        tabhand_base::json::read(&question.answer().await?).map_err(|error| {
            let cause = text::one_line(&text::clip(&error.to_string(), 400));
            Error::new(Code::InvalidInput, format!("a callback gave the wrong answer: {cause}"))
        })
    }

    /// Calls it and ignores the outcome. Such calls are made in order.
    pub fn notify(&self, argument: &A) -> Result<()> {
        self.post(argument, 0)
    }

    fn post(&self, argument: &A, question: u32) -> Result<()> {
        let message = Message::new("invoke", self.context.call(), write(argument)?);
        self.context.hub().post(Message { function: self.function.0, question, ..message });
        Ok(())
    }
}
