//! The public description of an agent.

use super::error::{CrowdError, check_value};
use crate::query::Profile;
use crate::settings::Settings;

/// How an agent walks and treats others. Start from [`AgentSettings::default`] and change fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "dtCrowdAgentParams")]
pub struct AgentSettings {
    /// The agent's radius, world and costs. Its paths are always pulled taut, whatever `simplify` says.
    pub profile: Profile,
    /// Metres a second, from 0.1 to 1,000. Default 1.55.
    pub speed: f32,
    /// Of two agents that meet, the one with the lower priority yields. Default 0.
    pub priority: i32,
    /// Whether the agent stays where it stands when others need the room. Default false.
    pub holds_ground: bool,
    /// Whether the agent avoids others and waits its turn. Otherwise it keeps to its path, and others treat it as a
    /// body. Default true.
    pub avoids: bool,
    /// Seconds that the agent stays blocked before its order fails. Default: no limit.
    pub patience: Option<f32>,
    /// Whether the agent waits at each link for [`Crowd::take_link`](crate::Crowd::take_link). Default false.
    pub waits_at_links: bool,
}

impl Default for AgentSettings {
    fn default() -> Self {
        Self {
            profile: Profile::default(),
            speed: 1.55,
            priority: 0,
            holds_ground: false,
            avoids: true,
            patience: None,
            waits_at_links: false,
        }
    }
}

impl AgentSettings {
    /// The settings as an agent keeps them, on a mesh that was baked with `mesh`.
    pub(super) fn checked(&self, mesh: &Settings) -> Result<Self, CrowdError> {
        self.profile.check(mesh)?;
        check_value("the speed", self.speed, 0.1..=1000.0)?;
        check_value("the patience", self.patience.unwrap_or(0.0), 0.0..=1e7)?;
        Ok(Self { profile: Profile { simplify: true, ..self.profile.clone() }, ..*self })
    }
}
