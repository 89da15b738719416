//! Uses every public item of release 0.1.0 with its released signature, so it compiles only while none is broken.
//!
//! Add the items of each later release, and never change or remove a line. `#[doc(hidden)]` items are not promised.
//!
//! There is a function for each type. A method is coerced to a function pointer, or, where its signature has
//! `impl Trait`, called from a function with the same signature.
#![allow(dead_code, reason = "the compiler does the checking")]
#![allow(clippy::type_complexity, clippy::extra_unused_lifetimes, reason = "signatures are spelled out as released")]

use std::panic::{RefUnwindSafe, UnwindSafe};

use a3dnav::{ALL_WORLDS, Area, Field, Id, Overlay, Shape, WORLD_EXTENT, World};

/// Compiles only if the type has all of these bounds.
macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        check::<$type>();
    }};
}

/// Compiles only if these fields are public, and have exactly these types.
macro_rules! fields {
    ($type:ty { $($field:tt: $field_type:ty),+ }) => {
        let _ = |value: $type| {
            $(let _: *const $field_type = &raw const value.$field;)+
        };
    };
}

mod bake;
mod overlay;
mod query;
mod world;

trait AutoTraits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> AutoTraits for T {}

#[test]
fn constants_have_their_released_types_and_values() {
    assert_eq!((ALL_WORLDS, Id::BAKED), (-1_i32, 1_000_000_000_u32));
    assert_eq!([Area::COUNT, Overlay::MAX_MEMBERS, Field::MAX_TARGETS], [32_usize, 100_000, 1024]);
    assert_eq!(World::MAX_FACES, 50_000_000_u64);
    assert_eq!([WORLD_EXTENT, Shape::MAX_WIDTH], [20_000.0_f32, 500.0]);
    assert_eq!([Field::MAX_RANGE, Field::MIN_STRIDE], [1000.0_f32, 0.05]);
}

#[test]
fn areas_have_their_released_numbers_and_names() {
    let areas = [
        (Area::DEFAULT, "default"),
        (Area::ROAD, "road"),
        (Area::PAVEMENT, "pavement"),
        (Area::GRASS, "grass"),
        (Area::DIRT, "dirt"),
        (Area::SAND, "sand"),
        (Area::ROCK, "rock"),
        (Area::STAIRS, "stairs"),
        (Area::RAILWAY, "railway"),
        (Area::WATER, "water"),
    ];
    for (number, (area, name)) in (0..).zip(areas) {
        assert_eq!((area.number(), area.to_string().as_str()), (number, name));
        assert_eq!([Area::from_number(number), Area::from_name(name)], [Some(area); 2]);
    }
}
