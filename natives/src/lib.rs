//! The a3dnav plugin for SA-MP and open.mp. Its interface is `include/a3dnav.inc`.
//!
//! A module imports only from the rows above its own:
//!
//! | Modules | Contents |
//! |---|---|
//! | `listing`, `logging`, `position`, `settings` | Shared copies, the log queue, positions in `f64`, and the server's settings |
//! | `cancellation`, `disposal`, `memory` | Stopping other threads' work, freeing on a thread, and the memory budget |
//! | `abi` | The server's binary interface, and all of the plugin's unsafe code |
//! | `script`, `installation` | Native errors, handles and callbacks; checks of the server's set-up |
//! | `loading`, `path_graph` | Reading a mesh; the game's path graph, which routes follow when there is no mesh |
//! | `navigation` | The mesh in use, its overlay, and the routes that scripts hold |
//! | `background` | Worker threads, and the searches, chase fields and preparation that run on them |
//! | `mapping` | Scripts' objects and removals, the rebakes that apply them, and sight |
//! | `tracking` | The game's objects, each of which is baked in or, once it moves, is an obstacle |
//! | `crowd` | The agents and bodies of all scripts, and the steering of their NPCs |
//! | `diagnosis` | Explanations of walks and orders, and saved states |
//! | `plugin` | The state that lasts from `Load` to `Unload` |
//! | `natives`, `delivery` | Calls from scripts, and callbacks to scripts |
//! | `exports` | What the plugin does at each call from the server |

mod abi;
mod background;
mod cancellation;
mod crowd;
mod delivery;
mod diagnosis;
mod disposal;
mod exports;
mod installation;
mod listing;
mod loading;
mod logging;
mod mapping;
mod memory;
mod natives;
mod navigation;
mod path_graph;
mod plugin;
mod position;
mod script;
mod settings;
mod tracking;
