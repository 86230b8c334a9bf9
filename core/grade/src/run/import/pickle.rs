//! The plain data in a Python pickle. Nothing that a pickle names is imported, looked up or run: an
//! object is only the state that it was saved with.
//!
//! Values refer to each other by place, where a general reader would copy and recurse. So a file
//! that repeats or nests a value without end costs no more than its length.

use std::collections::HashMap;

/// A value's place in a [`Pickle`].
pub(super) type Place = usize;

pub(super) enum Item<'a> {
    /// `None`, a class, or an object with no state.
    Nothing,
    Number(f64),
    Text(&'a [u8]),
    Bytes(&'a [u8]),
    /// A list, a tuple or a set; or a dictionary, as each key followed by its value.
    Many(Vec<Place>),
    /// An object that has been given a state.
    Object(Place),
}

#[derive(Default)]
pub(super) struct Pickle<'a> {
    items: Vec<Item<'a>>,
    rest: &'a [u8],
    stack: Vec<Place>,
    marks: Vec<usize>,
    memo: HashMap<u64, Place>,
}

impl<'a> Pickle<'a> {
    /// The pickle and the place of its value; none if it is damaged, or older than protocol 3.
    pub fn read(bytes: &'a [u8]) -> Option<(Self, Place)> {
        let mut pickle = Self { rest: bytes, ..Self::default() };
        loop {
            match pickle.take(1)?[0] {
                b'.' => return pickle.stack.pop().map(|root| (pickle, root)),
                code => pickle.obey(code)?,
            }
        }
    }

    /// The value at a place; for an object, its state.
    pub fn item(&self, place: Place) -> &Item<'a> {
        match &self.items[place] {
            Item::Object(state) => &self.items[*state],
            item => item,
        }
    }

    pub fn list(&self, place: Place) -> &[Place] {
        if let Item::Many(places) = self.item(place) { places } else { &[] }
    }

    /// The value of a dictionary's key, or of an object's field.
    pub fn get(&self, place: Place, key: &str) -> Option<Place> {
        let is_key = |place| matches!(self.item(place), Item::Text(it) if *it == key.as_bytes());
        self.list(place).chunks_exact(2).take(1000).find(|pair| is_key(pair[0])).map(|pair| pair[1])
    }

    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        let (taken, rest) = self.rest.split_at_checked(length)?;
        self.rest = rest;
        Some(taken)
    }

    fn unsigned(&mut self, width: usize) -> Option<u64> {
        self.take(width).map(little_endian)
    }

    /// Bytes that follow their count, which is `width` bytes wide.
    fn counted(&mut self, width: usize) -> Option<&'a [u8]> {
        let length = usize::try_from(self.unsigned(width)?).ok()?;
        self.take(length)
    }

    fn pop(&mut self, count: usize) -> Option<Vec<Place>> {
        Some(self.stack.split_off(self.stack.len().checked_sub(count)?))
    }

    fn pop_to_mark(&mut self) -> Option<Vec<Place>> {
        let mark = self.marks.pop()?;
        self.pop(self.stack.len().checked_sub(mark)?)
    }

    /// Adds to the list or dictionary on top, which may be an object of a subclass.
    fn extend(&mut self, more: Vec<Place>) -> Option<()> {
        match &mut self.items[*self.stack.last()?] {
            Item::Many(places) => places.extend(more),
            other => *other = Item::Many(more),
        }
        Some(())
    }

    fn obey(&mut self, code: u8) -> Option<()> {
        let item = match code {
            b'N' => Item::Nothing,
            0x88 | 0x89 => Item::Number((code == 0x88).into()),
            b'K' | b'M' => Item::Number(self.unsigned(if code == b'K' { 1 } else { 2 })? as f64),
            b'J' => Item::Number((self.unsigned(4)? as i32).into()),
            b'G' => Item::Number(f64::from_be_bytes(self.take(8)?.try_into().ok()?)),
            // Long integers, which no importer reads.
            0x8a | 0x8b => self.counted(if code == 0x8a { 1 } else { 4 }).map(|_| Item::Nothing)?,
            0x8c => Item::Text(self.counted(1)?),
            b'X' => Item::Text(self.counted(4)?),
            0x8d => Item::Text(self.counted(8)?),
            b'C' => Item::Bytes(self.counted(1)?),
            b'B' => Item::Bytes(self.counted(4)?),
            0x8e | 0x96 => Item::Bytes(self.counted(8)?),
            b']' | b'}' | b')' | 0x8f => Item::Many(Vec::new()),
            0x85..=0x87 => Item::Many(self.pop(usize::from(code - 0x84))?),
            b't' | b'l' | b'd' | 0x91 => Item::Many(self.pop_to_mark()?),
            // The name of a class or a function, on two lines or on the stack.
            b'c' => {
                let mut ends = (1..).zip(self.rest).filter(|(_, byte)| **byte == b'\n');
                self.take(ends.nth(1)?.0).map(|_| Item::Nothing)?
            }
            // That, a call of it, or a new object of it.
            0x93 | b'R' | 0x81 => self.pop(2).map(|_| Item::Nothing)?,
            0x92 => self.pop(3).map(|_| Item::Nothing)?,
            _ => return self.arrange(code),
        };
        self.stack.push(self.items.len());
        self.items.push(item);
        Some(())
    }

    /// The instructions that make no value.
    fn arrange(&mut self, code: u8) -> Option<()> {
        match code {
            0x80 | 0x95 => drop(self.take(if code == 0x80 { 1 } else { 8 })?),
            // A buffer is read-only.
            0x98 => {}
            b'(' => self.marks.push(self.stack.len()),
            b'0' => drop(self.pop(1)?),
            b'1' => drop(self.pop_to_mark()?),
            b'a' | b's' => {
                self.pop(if code == b'a' { 1 } else { 2 }).and_then(|it| self.extend(it))?
            }
            b'e' | b'u' | 0x90 => self.pop_to_mark().and_then(|more| self.extend(more))?,
            b'b' => {
                let state = self.stack.pop()?;
                if let empty @ Item::Nothing = &mut self.items[*self.stack.last()?] {
                    *empty = Item::Object(state);
                }
            }
            0x94 => drop(self.memo.insert(self.memo.len() as u64, *self.stack.last()?)),
            b'q' | b'r' => {
                let key = self.unsigned(if code == b'q' { 1 } else { 4 })?;
                self.memo.insert(key, *self.stack.last()?);
            }
            b'h' | b'j' => {
                let key = self.unsigned(if code == b'h' { 1 } else { 4 })?;
                self.stack.push(*self.memo.get(&key)?);
            }
            _ => return None,
        }
        Some(())
    }
}

pub(super) fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().take(8).rev().fold(0, |number, byte| number << 8 | u64::from(*byte))
}
