//! The Pawn functions that affect collision, and their parameters.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Create,
    Remove,
    AddModel,
    Attach,
    Move,
}

impl Role {
    /// Whether a call adds an object, a removal or a model to the map.
    pub fn is_mapping(self) -> bool {
        matches!(self, Self::Create | Self::Remove | Self::AddModel)
    }
}

#[derive(Clone, Copy)]
pub struct Function {
    pub role: Role,
    /// Whether a player's id comes before the parameters.
    pub is_for_player: bool,
    /// Two lists of parameters separated by spaces, to be joined. A `|` separates the names of one parameter.
    parameters: [&'static str; 2],
}

const OBJECT: &str = "modelid x y z rx|rotationx ry|rotationy rz|rotationz";
const DYNAMIC: &str = "world|worldid|vw interiorid|interior playerid streamdistance|streamdist drawdistance|drawdist \
    areaid priority";
const DYNAMIC_EX: &str = "streamdistance drawdistance world|worlds interiors players areas priority maxworlds \
    maxinteriors maxplayers maxareas";
const REMOVAL: &str = "modelid x|fx|centerx|centrex y|fy|centery|centrey z|fz|centerz|centrez radius|fradius";
const MODEL: &str = "world|virtualworld baseid newid dff|dffname txdname|texturelibrary";

impl Function {
    /// A row of seven numbers with no function name, which Map Editor can export.
    pub const BARE_ROW: Self = Self { role: Role::Create, is_for_player: false, parameters: [OBJECT, ""] };

    pub fn called(name: &str) -> Option<Self> {
        // ColAndreas wraps each creating function as CA_Name_SC and CA_Name_DC.
        let wrapped = name.strip_prefix("CA_").and_then(|name| name.strip_suffix("_SC").or(name.strip_suffix("_DC")));
        let (role, is_for_player, parameters) = match wrapped.unwrap_or(name) {
            "CreateObject" => (Role::Create, false, [OBJECT, "drawdistance"]),
            "CreatePlayerObject" => (Role::Create, true, [OBJECT, "drawdistance"]),
            "CreateDynamicObject" => (Role::Create, false, [OBJECT, DYNAMIC]),
            "CreateDynamicObjectEx" => (Role::Create, false, [OBJECT, DYNAMIC_EX]),
            "RemoveBuildingForPlayer" => (Role::Remove, true, [REMOVAL, ""]),
            "CA_CreateObject" => (Role::Create, false, [OBJECT, "add"]),
            "CA_RemoveBuilding" => (Role::Remove, false, [REMOVAL, ""]),
            "AddSimpleModel" => (Role::AddModel, false, [MODEL, ""]),
            "AddSimpleModelTimed" => (Role::AddModel, false, [MODEL, "timeon timeoff"]),
            name if name.starts_with("AttachPlayerObjectTo") => (Role::Attach, true, ["", ""]),
            name if name.starts_with("AttachObjectTo") || name.starts_with("AttachDynamicObjectTo") => {
                (Role::Attach, false, ["", ""])
            }
            "MovePlayerObject" | "SetPlayerObjectPos" | "SetPlayerObjectRot" => (Role::Move, true, ["", ""]),
            "MoveObject"
            | "SetObjectPos"
            | "SetObjectRot"
            | "MoveDynamicObject"
            | "SetDynamicObjectPos"
            | "SetDynamicObjectRot"
            | "CA_SetObjectPos"
            | "CA_SetObjectRot" => (Role::Move, false, ["", ""]),
            _ => return None,
        };
        Some(Self { role, is_for_player, parameters })
    }

    pub fn parameters(self) -> impl Iterator<Item = &'static str> {
        let own = self.parameters.into_iter().flat_map(str::split_whitespace);
        self.is_for_player.then_some("playerid").into_iter().chain(own)
    }
}
