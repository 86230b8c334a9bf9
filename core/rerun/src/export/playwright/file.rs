//! The file around a test's lines: its imports, and the helpers that they call.

use tabhand_base::text::quote;

use crate::export::code::{Language, block};

/// A function that a test may call, and the types that it takes from Playwright.
struct Helper {
    name: &'static str,
    types: &'static [&'static str],
    source: String,
}

const ANSWER_IN_TYPESCRIPT: &str = "\
/** Answers the page's next dialogs in turn, and collects their messages. */
function answer(page: Page, ...replies: (boolean | string)[]): string[] {
  const messages: string[] = [];
  page.on(\"dialog\", async function listen(dialog) {
    const reply = replies[messages.length];
    if (messages.push(dialog.message()) === replies.length) page.off(\"dialog\", listen);
    if (reply === false) await dialog.dismiss();
    else await dialog.accept(reply === true ? dialog.defaultValue() : reply);
  });
  return messages;
}
";

const ANSWER_IN_PYTHON: &str = "\
def answer(page: Page, *replies: bool | str) -> list[str]:
    \"\"\"Answers the page's next dialogs in turn, and collects their messages.\"\"\"
    messages: list[str] = []

    def listen(dialog: Dialog) -> None:
        reply = replies[len(messages)]
        messages.append(dialog.message)
        if len(messages) == len(replies):
            page.remove_listener(\"dialog\", listen)
        if reply is False:
            dialog.dismiss()
        else:
            dialog.accept(dialog.default_value if reply is True else reply)

    page.on(\"dialog\", listen)
    return messages

";

/// A page's function for the places of the boxes that have a field with a value.
const PLACES: &str = r#"(boxes, value) => boxes.flatMap((box, at) =>
    [box, ...box.querySelectorAll(":not(option)")].some((it) =>
      String(it.selectedOptions?.[0]?.label ?? (it.value || it.textContent)).trim() === value) ? at : [])"#;

const WITH_VALUE_IN_TYPESCRIPT: &str = "\
/** Those of the boxes that have a field with this value, which no selector can ask for. */
async function withValue(boxes: Locator, value: string): Promise<Locator> {
  const places = () => boxes.evaluateAll<number[], string, any>(PLACES, value);
  await expect.poll(places, `a field holds ${value}`).not.toEqual([]);
  return (await places()).map((at) => boxes.nth(at)).reduce((all, box) => all.or(box));
}
";

const WITH_VALUE_IN_PYTHON: &str = "\
def with_value(boxes: Locator, value: str) -> Locator:
    \"\"\"Those of the boxes that have a field with this value, which no selector can ask for.\"\"\"
    script = \"\"\"PLACES\"\"\"
    for _ in range(50):
        if places := boxes.evaluate_all(script, value):
            return functools.reduce(Locator.or_, map(boxes.nth, places))
        boxes.page.wait_for_timeout(100)
    raise AssertionError(f\"no field holds {value!r}\")

";

pub(super) fn around(lines: &[String], title: &str, language: Language) -> String {
    let body = block(lines, language.pick("  ", "    "));
    let helpers = [
        Helper {
            name: "answer",
            types: language.pick(&["Page"][..], &["Dialog"]),
            source: language.pick(ANSWER_IN_TYPESCRIPT, ANSWER_IN_PYTHON).to_owned(),
        },
        Helper {
            name: "withValue",
            types: &["Locator"],
            source: language
                .pick(WITH_VALUE_IN_TYPESCRIPT, WITH_VALUE_IN_PYTHON)
                .replace("PLACES", PLACES),
        },
    ];
    let used = || helpers.iter().filter(|it| body.contains(&(language.name(it.name) + "(")));
    let types = |prefix: &str| -> String {
        used().flat_map(|it| it.types).map(|it| format!("{prefix}{it}, ")).collect()
    };
    let helpers: String = used().map(|it| format!("{}\n", it.source)).collect();
    if language == Language::JavaScript {
        return format!(
            "import {{ expect, {}test }} from \"@playwright/test\";\n\n{helpers}\
             test({}, async ({{ page }}) => {{\n{body}}});\n",
            types("type "),
            quote(title),
        );
    }
    let imports: String =
        [("functools", "with_value("), ("os", " = os.environ["), ("re", "re.compile(")]
            .into_iter()
            .filter(|(_, sign)| body.contains(sign))
            .map(|(module, _)| format!("import {module}\n"))
            .collect();
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let name = words.take(8).collect::<Vec<_>>().join("_").to_lowercase();
    format!(
        "{imports}{}from playwright.sync_api import {}Page, expect\n\n\n{helpers}\
         def test_{}(page: Page) -> None:\n    {}\n{body}",
        if imports.is_empty() { "" } else { "\n" },
        types(""),
        if name.is_empty() { "run" } else { &name },
        quote(title),
    )
}
