//! How far a script that the agent ran can have reached, told from its words. What isn't known to
//! be harmless counts as able to change the page.

/// In the order of their reach.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub(super) enum Reach {
    /// It only reads, or does what a person could: scrolls, focuses, clicks.
    Reads,
    /// It calls a function that may do anything, at once.
    Calls,
    /// It changes elements.
    Writes,
    /// It changes the page's own state, or leaves code behind, until the page is loaded again.
    Lingers,
    /// It changes what outlives the page, or hides what it does.
    Lasts,
}

const READERS: &str = "querySelector querySelectorAll getElementById getElementsByClassName \
    getElementsByTagName getElementsByName closest matches contains getAttribute hasAttribute \
    getAttributeNames getBoundingClientRect getClientRects getComputedStyle getPropertyValue \
    checkVisibility elementFromPoint getSelection evaluate iterateNext snapshotItem createTreeWalker \
    nextNode item namedItem getItem key get getAll has keys values entries from of isArray map \
    flatMap flat filter find findIndex findLast some every reduce forEach join slice concat at \
    includes indexOf lastIndexOf startsWith endsWith split trim trimStart trimEnd replace replaceAll \
    match matchAll test exec substring substr charAt toLowerCase toUpperCase toString toFixed padStart \
    padEnd repeat normalize localeCompare toLocaleString toISOString toSorted toReversed fromEntries \
    stringify parse parseInt parseFloat isNaN min max round floor ceil abs now log resolve all then \
    Number String Boolean Array Object Map Set Date RegExp URL URLSearchParams FormData Promise \
    decodeURIComponent encodeURIComponent setTimeout requestAnimationFrame json text \
    scroll scrollTo scrollBy scrollIntoView focus blur click requestSubmit \
    if for while switch catch function return typeof await async in";
const DEEDS: &str = "scroll scrollTo scrollBy scrollIntoView focus blur click requestSubmit";
/// These change the thing that they are called on.
const STATE_WRITERS: &str =
    "push pop shift unshift splice set add delete fill assign defineProperty";
const ELEMENT_WRITERS: &str = "append appendChild prepend before after remove removeChild replaceWith \
    replaceChild replaceChildren insertBefore insertAdjacentHTML insertAdjacentText \
    insertAdjacentElement setAttribute removeAttribute toggleAttribute toggle setProperty write \
    writeln execCommand pushState replaceState";
/// What elements have, and a change of which shows at once or not at all.
const ELEMENT_PROPERTIES: &str = "textContent innerText innerHTML outerText outerHTML nodeValue data \
    title value checked selected selectedIndex hidden open disabled className classList style id \
    hash href";
const SCROLLS: &str = "scrollTop scrollLeft";
/// These run a function later, or hand the page code of the script's own.
const DEFERRERS: &str = "setTimeout setInterval requestAnimationFrame requestIdleCallback then \
    queueMicrotask addEventListener MutationObserver postMessage";
const TAKE_CALLBACKS: &str = "map flatMap filter find findIndex findLast some every reduce forEach \
    then setTimeout requestAnimationFrame Promise";
const STORES: &str = "localStorage sessionStorage cookie";
const LASTING: &str = "eval Function constructor import Reflect Proxy setItem removeItem indexedDB \
    caches serviceWorker cookieStore route routeFromHAR addInitScript setContent";

fn is(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|it| it == word)
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$')
}

/// Whether a script is known to do nothing to the page, not even what a person could.
pub fn script_only_reads(source: &str) -> bool {
    let acts = |word: &&str| is(SCROLLS, word) && source.contains('=') || is(DEEDS, word);
    reach(source) == Reach::Reads && !words(source).0.iter().any(acts)
}

pub(super) fn reach(source: &str) -> Reach {
    let (words, is_sure) = words(source);
    let script = Script { locals: locals(&words), words };
    let found = (0..script.words.len()).map(|at| script.reach_at(at)).max().unwrap_or(Reach::Reads);
    let found = found.max(if is_sure { Reach::Reads } else { Reach::Calls });
    let has = |list| script.words.iter().any(|word| is(list, word));
    match found {
        Reach::Reads => found,
        _ if found >= Reach::Writes && has(STORES) => Reach::Lasts,
        Reach::Calls if script.words.contains(&"fetch") && !has("setTimeout setInterval") => found,
        _ if has(DEFERRERS) => found.max(Reach::Lingers),
        _ => found,
    }
}

struct Script<'a> {
    words: Vec<&'a str>,
    /// The names that it declares, each with whether that holds an array or an object of its own.
    locals: fnv::FnvHashMap<&'a str, bool>,
}

impl Script<'_> {
    fn word(&self, at: usize) -> &str {
        self.words.get(at).copied().unwrap_or_default()
    }

    fn reach_at(&self, at: usize) -> Reach {
        let (before, word, next) =
            (self.word(at.wrapping_sub(1)), self.word(at), self.word(at + 1));
        let is_assignment = word.ends_with('=') && !is("== === != !== <= >=", word);
        match word {
            _ if is(LASTING, word) => Reach::Lasts,
            // A name that is put together as the script runs could be any.
            "[" if is("window self globalThis top this", before) => Reach::Lasts,
            "]" if next == "(" => Reach::Lasts,
            "delete" if before != "." => Reach::Lingers,
            "++" | "--" if is_name(next) && self.word(at + 2) == "." => Reach::Lingers,
            "++" | "--" => self.assignment(if is_name(next) { at + 1 } else { at.wrapping_sub(1) }),
            _ if is_assignment => self.assignment(at.wrapping_sub(1)),
            _ if is_name(word) && is("( `", next) => self.call(at),
            _ => Reach::Reads,
        }
    }

    /// The names of the chain, such as `a.b[c].d`, that ends at `at`, from its root. A call in it
    /// leaves the root unknown.
    fn chain(&self, mut at: usize) -> Vec<&str> {
        let mut names = Vec::new();
        for _ in 0..20 {
            if self.word(at) == "]" {
                let open = (at.saturating_sub(20)..at).rfind(|it| self.word(*it) == "[");
                at = open.unwrap_or_default().wrapping_sub(1);
                names.insert(0, "[]");
                continue;
            }
            names.insert(0, self.word(at));
            if !is(". ?.", self.word(at.wrapping_sub(1))) {
                break;
            }
            at = at.wrapping_sub(2);
        }
        names
    }

    fn assignment(&self, target: usize) -> Reach {
        let chain = self.chain(target);
        let (root, last) = (chain[0], chain[chain.len() - 1]);
        let is_declaration = root == "}" || is("const let var", root);
        let is_own =
            self.locals.get(root).is_some_and(|own| chain.len() == 1 || (*own && chain.len() == 2));
        match () {
            () if is_declaration || is_own || is(SCROLLS, last) => Reach::Reads,
            () if chain.len() > 1 && (is(ELEMENT_PROPERTIES, last) || chain.contains(&"style")) => {
                Reach::Writes
            }
            () => Reach::Lingers,
        }
    }

    fn call(&self, at: usize) -> Reach {
        let (chain, name, first) = (self.chain(at), self.word(at), self.word(at + 2));
        let is_handed_a_function = is(TAKE_CALLBACKS, name)
            && (first == "'" || is_name(first) && is(") , .", self.word(at + 3)))
            && !(self.locals.contains_key(first) || is("Number String Boolean", first));
        match () {
            () if is_handed_a_function && name == "setTimeout" => Reach::Lingers,
            () if is_handed_a_function => Reach::Calls,
            () if chain.len() == 2 && self.locals.get(chain[0]) == Some(&true) => Reach::Reads,
            () if is(ELEMENT_WRITERS, name) || (chain.contains(&"classList") && name == "add") => {
                Reach::Writes
            }
            () if chain.contains(&"location") && name == "replace" => Reach::Writes,
            () if is(STATE_WRITERS, name) || (name == "clear" && is(STORES, chain[0])) => {
                Reach::Lingers
            }
            () if is(READERS, name) || is("sort reverse", name) => Reach::Reads,
            () if chain.len() == 1 && self.locals.get(name) == Some(&true) => Reach::Reads,
            () => Reach::Calls,
        }
    }
}

/// A parameter, a literal array or object, and a function that the script defines are its own.
fn locals<'a>(words: &[&'a str]) -> fnv::FnvHashMap<&'a str, bool> {
    let word = |at: usize| words.get(at).copied().unwrap_or_default();
    let mut locals = fnv::FnvHashMap::default();
    for (at, name) in words.iter().enumerate().filter(|(_, it)| is_name(it)) {
        if is("const let var", word(at.wrapping_sub(1))) {
            let is_new = word(at + 2) == "new" && is("Map Set", word(at + 3));
            locals.insert(
                *name,
                is_new || is("[ { ( function async", word(at + 2)) || word(at + 3) == "=>",
            );
        } else if word(at.wrapping_sub(1)) == "function" {
            locals.insert(*name, true);
        } else if word(at + 1) == "=>" || (word(at + 1), word(at + 2)) == (")", "=>") {
            locals.entry(*name).or_insert(
                *name == "resolve" || name.len() == 1 && word(at.wrapping_sub(2)) == "Promise",
            );
        }
    }
    locals
}

/// The names and signs of a script, with each string as `'`, and whether that reading is sure. It
/// isn't where a slash could hide a quote in a pattern.
fn words(source: &str) -> (Vec<&str>, bool) {
    let (mut words, mut rest, mut is_sure) = (Vec::<&str>::new(), source, true);
    // For each open brace, whether it is one of a template's.
    let mut braces = Vec::new();
    while let Some(c) = {
        rest = rest.trim_start();
        rest.chars().next()
    } {
        let mut length = c.len_utf8();
        let word = match c {
            '/' if rest.starts_with("//") || rest.starts_with("/*") => {
                rest = rest
                    .split_once(if rest.starts_with("//") { "\n" } else { "*/" })
                    .map_or("", |it| it.1);
                continue;
            }
            '/' => {
                let end = end_of(rest, &['/', '\n']);
                is_sure &= !rest[..end].contains(['\'', '"', '`']);
                let is_pattern =
                    words.last().is_none_or(|last| is("( , = : [ ! && || ? => return", last));
                length = if is_pattern { end } else { 1 + usize::from(rest.starts_with("/=")) };
                if is_pattern { "'" } else { &rest[..length] }
            }
            '\'' | '"' => {
                length = end_of(rest, &[c]);
                "'"
            }
            '`' | '}' if c == '`' || braces.pop_if(|is_template| *is_template).is_some() => {
                length = end_of(rest, &['`', '{']);
                while rest[..length].ends_with('{') && !rest[..length].ends_with("${") {
                    length += end_of(&rest[length - 1..], &['`', '{']) - 1;
                    if length == rest.len() {
                        break;
                    }
                }
                braces.extend(rest[..length].ends_with("${").then_some(true));
                if c == '`' { "`" } else { "," }
            }
            _ => {
                let is_wordy = |c: char| c.is_alphanumeric() || c == '_' || c == '$' || c == '\\';
                let signs = [
                    "===", "!==", "&&=", "||=", "??=", "...", "==", "!=", "<=", ">=", "=>", "+=",
                    "-=", "*=", "++", "--", "&&", "||", "?.",
                ];
                length = match signs.into_iter().find(|sign| rest.starts_with(sign)) {
                    _ if is_wordy(c) => rest.find(|c| !is_wordy(c)).unwrap_or(rest.len()),
                    sign => sign.map_or(length, str::len),
                };
                match c {
                    '{' => braces.push(false),
                    '}' => drop(braces.pop()),
                    _ => {}
                }
                &rest[..length]
            }
        };
        words.push(word);
        rest = &rest[length..];
    }
    (words, is_sure)
}

/// The length of `text` through the first of `ends` after its first character that isn't escaped.
fn end_of(text: &str, ends: &[char]) -> usize {
    let mut is_escaped = false;
    let end = text.char_indices().skip(1).find(|(_, c)| {
        let is_end = !is_escaped && ends.contains(c);
        is_escaped = !is_escaped && *c == '\\';
        is_end
    });
    end.map_or(text.len(), |(at, _)| at + 1)
}
