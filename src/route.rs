//! Screens and their addresses. Addresses are in the hash, so that any static host serves them.

use gloo::utils::window;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// The box for new text.
    Start,
    Documents,
    Annotate,
    Review,
    Explore,
    Rules,
    Models,
}

impl Route {
    pub const SCREENS: [Self; 6] =
        [Self::Documents, Self::Annotate, Self::Review, Self::Explore, Self::Rules, Self::Models];

    pub fn name(self) -> String {
        match self {
            Self::Start => t!("common-add-text"),
            Self::Documents => t!("shell-documents"),
            Self::Annotate => t!("shell-annotate"),
            Self::Review => t!("review-title"),
            Self::Explore => t!("shell-explore"),
            Self::Rules => t!("rules-title"),
            Self::Models => t!("models-title"),
        }
    }

    pub fn href(self) -> &'static str {
        match self {
            Self::Start => "#/new",
            Self::Documents => "#/documents",
            Self::Annotate => "#/annotate",
            Self::Review => "#/review",
            Self::Explore => "#/explore",
            Self::Rules => "#/rules",
            Self::Models => "#/models",
        }
    }

    /// The screen that the address bar names, if any.
    pub fn current() -> Option<Self> {
        let hash = window().location().hash().ok()?;
        Self::SCREENS.into_iter().chain([Self::Start]).find(|route| route.href() == hash)
    }
}
