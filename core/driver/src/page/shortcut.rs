//! Finding a target and asking about its element in one round trip, where the page script can find
//! it alone: by a selector, or by a ref while no text has changed.

use serde::de::DeserializeOwned;
use serde_json::Value;
use tabhand_base::Result;
use tabhand_snapshot::dom::Handle;

use super::{
    Form, Page, Target,
    frame::{is_gone, unreadable},
    script::{self, Call, ElementMessage, QueryLanguage},
};

impl Page {
    /// As [`locate`](Self::locate), with the element's answer to `message` if that came for free.
    pub async fn locate_and<R: DeserializeOwned>(
        &mut self,
        target: &Target,
        message: ElementMessage<R>,
    ) -> Result<(Handle, Option<R>)> {
        let (handle, answer) = self.locate_with(target, message.into_call()).await?;
        let answer = answer.map(serde_json::from_value).transpose();
        Ok((handle, answer.map_err(|error| unreadable(&error))?))
    }

    /// The document that [`locate_and`](Self::locate_and) would send its message to.
    pub(super) fn shortcut_to(&self, target: &Target) -> Option<u32> {
        let document = match &target.form {
            Form::Ref(number) => self.holder_of(*number)?.document,
            Form::Css(_) | Form::Xpath(_) => self.main,
            _ => return None,
        };
        self.frames.contains_key(&document).then_some(document)
    }

    async fn locate_with(
        &mut self,
        target: &Target,
        call: Call,
    ) -> Result<(Handle, Option<Value>)> {
        let message = match &target.form {
            Form::Ref(number) => {
                self.holder_of(*number).map(|it| script::if_as_read(it.element, call))
            }
            Form::Css(query) => Some(script::if_only_match(QueryLanguage::Css, query, call)),
            Form::Xpath(query) => Some(script::if_only_match(QueryLanguage::Xpath, query, call)),
            _ => None,
        };
        if let Some((document, message)) = self.shortcut_to(target).zip(message) {
            match self.call(document, message).await {
                Ok(Some((element, answer))) => {
                    return Ok((Handle { document, element }, Some(answer)));
                }
                Err(error) if !is_gone(&error) => return Err(error),
                _ => {}
            }
            // Its text may have changed, and a read tells whether the ref still holds.
            if let Form::Ref(number) = target.form {
                self.sync().await?;
                if let Some(handle) = self.holder_of(number) {
                    return Ok((handle, None));
                }
            }
        }
        Ok((self.locate(target).await?, None))
    }
}
