use crate::wire::Failure;

/// Why a request to the plugin did not go through.
#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    Stale,
    Compacted,
    Isolated,
    Archived,
    Subagent,
    Busy,
    NoPlugin,
    /// The plugin, of this version, speaks another protocol.
    OtherPlugin(String),
    Other(Failure),
}

impl Trouble {
    pub fn named(reason: &str) -> Option<Self> {
        Some(match reason {
            "stale" => Self::Stale,
            "compacted" => Self::Compacted,
            "isolated" => Self::Isolated,
            "archived" => Self::Archived,
            "subagent" => Self::Subagent,
            "busy" => Self::Busy,
            _ => return None,
        })
    }

    /// Whether trying again would meet it again, and only the host can tell when it ends.
    pub fn lasts(&self) -> bool {
        matches!(self, Self::Compacted | Self::Isolated | Self::NoPlugin | Self::OtherPlugin(_))
    }

    pub fn leaves_only_branch(&self) -> bool {
        matches!(self, Self::Stale | Self::Compacted | Self::Isolated | Self::Archived)
    }
}

impl From<Failure> for Trouble {
    fn from(failure: Failure) -> Self {
        if failure == Failure::Missing {
            return Self::NoPlugin;
        }
        let known = failure.code().and_then(|code| Self::named(code.strip_prefix("margin/")?));
        known.unwrap_or(Self::Other(failure))
    }
}
