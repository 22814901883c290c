//! Everything that Tagloom says to a user, in the user's language.
//!
//! Messages are Fluent, in `assets/messages/LANGUAGE/AREA.ftl`. Each is compiled into the code that
//! names it, so a wrong key or variable does not build, no parser ships, and a program carries only
//! the messages that it uses. The language is English until [`Language::choose`] is called.
//!
//! ```
//! use tagloom_i18n::{Language, t};
//!
//! assert_eq!(t!("common-sentences", count = 1), "1 sentence");
//! assert_eq!(t!("common-sentences", count = 1200), "1,200 sentences");
//! Language::Japanese.choose();
//! assert_eq!(t!("common-sentences", count = 1200), "1,200文");
//! ```

mod encoding;

use std::cell::Cell;
use std::fmt::{self, Display};

#[doc(hidden)]
pub use tagloom_i18n_macros::compile;

use self::encoding::{ARGUMENT, CONDITION, LANGUAGE, VARIANT};

/// A message as a `String`: `t!("area-key", count = n, name)`.
///
/// A variable is anything that is `Display`. Integers get their digits grouped, so pass a year or
/// an id as text.
#[macro_export]
macro_rules! t {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($key:tt $(,)?) => { $crate::message!($key).text() };
    ($key:tt $(, $name:ident $(= $value:expr)?)+ $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::AsText as _;
        $crate::Message::compiled($crate::compile!($key $($name)+))
            .with(&[$($crate::Given(&$crate::t!(@value $name $($value)?)).argument()),+])
    }};
}

/// A [`Message`] with no variables, for a constant table.
#[macro_export]
macro_rules! message {
    ($key:tt) => {
        $crate::Message::compiled($crate::compile!($key))
    };
}

/// In the order of their folders' names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Japanese,
}

thread_local! {
    static CHOSEN: Cell<Language> = const { Cell::new(Language::English) };
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Japanese];

    pub fn current() -> Self {
        CHOSEN.get()
    }

    /// Makes it the language of this thread's messages.
    pub fn choose(self) {
        CHOSEN.set(self);
    }

    /// Its BCP 47 tag, which names its folder.
    pub fn tag(self) -> &'static str {
        ["en", "ja"][self as usize]
    }

    /// Its name in itself.
    pub fn name(self) -> &'static str {
        ["English", "日本語"][self as usize]
    }

    /// The language of a tag such as `ja-JP`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let primary = tag.split('-').next()?;
        Self::ALL.into_iter().find(|language| language.tag().eq_ignore_ascii_case(primary))
    }
}

/// One message in every language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Message(&'static str);

impl Message {
    #[doc(hidden)]
    pub const fn compiled(encoded: &'static str) -> Self {
        Self(encoded)
    }

    /// In the current language.
    #[inline(never)]
    pub fn text(self) -> String {
        self.with(&[])
    }

    #[doc(hidden)]
    #[inline(never)]
    pub fn with(self, arguments: &[Argument]) -> String {
        let argument = |digit: &str| &arguments[usize::from(digit.as_bytes()[0] - b'0')];
        let variants = self.0.split(LANGUAGE).nth(Language::current() as usize).unwrap_or_default();
        let chosen = variants.split(VARIANT).find_map(|variant| {
            let mut parts = variant.rsplit(CONDITION);
            let pattern = parts.next()?;
            parts.all(|condition| argument(condition).plain() == condition[1..]).then_some(pattern)
        });
        let mut pieces = chosen.unwrap_or_default().split(ARGUMENT);
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            text += &argument(piece).shown();
            text += &piece[1..];
        }
        text
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text())
    }
}

/// `12,345`, as both languages write it.
pub fn number(integer: impl Display) -> String {
    grouped(&integer.to_string())
}

fn grouped(integer: &str) -> String {
    let (sign, digits) = integer.split_at(usize::from(integer.starts_with('-')));
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    sign.to_owned() + &groups.collect::<Vec<_>>().join(",")
}

/// `a, b, c`
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    items.join([", ", "、"][Language::current() as usize])
}

#[doc(hidden)]
pub enum Argument<'a> {
    Integer(&'a dyn Display),
    Text(&'a dyn Display),
}

impl Argument<'_> {
    fn plain(&self) -> String {
        let (Self::Integer(value) | Self::Text(value)) = self;
        value.to_string()
    }

    fn shown(&self) -> String {
        if matches!(self, Self::Integer(_)) { grouped(&self.plain()) } else { self.plain() }
    }
}

/// Tells integers from other values: an inherent method is preferred to a trait's where it applies.
#[doc(hidden)]
pub struct Given<T>(pub T);

impl<T: Integer> Given<T> {
    pub fn argument(&self) -> Argument<'_> {
        Argument::Integer(&self.0)
    }
}

#[doc(hidden)]
pub trait AsText {
    fn argument(&self) -> Argument<'_>;
}

impl<T: Display> AsText for Given<T> {
    fn argument(&self) -> Argument<'_> {
        Argument::Text(&self.0)
    }
}

#[doc(hidden)]
#[diagnostic::on_unimplemented(note = "`t!` must know the type of its variable: annotate it")]
pub trait Integer: Display {}

impl<T: Integer> Integer for &T {}
impl Integer for u8 {}
impl Integer for u16 {}
impl Integer for u32 {}
impl Integer for u64 {}
impl Integer for usize {}
impl Integer for i32 {}
impl Integer for i64 {}
