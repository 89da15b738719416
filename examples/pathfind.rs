//! Bakes a yard with a wall across it, and sends two walkers of different widths to the other side.

use a3dnav::{Area, Baker, Model, Point, Profile, Scratch, Settings, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut yard = Model::new();
    yard.add_box(Point::new(0.0, 0.0, -1.0), Point::new(30.0, 20.0, 0.0), Area::PAVEMENT);
    // The wall has a door 1.2 m wide, and stops 4 m short of the yard's north edge.
    yard.add_box(Point::new(15.0, 0.0, 0.0), Point::new(15.3, 4.0, 3.0), Area::DEFAULT);
    yard.add_box(Point::new(15.0, 5.2, 0.0), Point::new(15.3, 16.0, 3.0), Area::DEFAULT);
    let mut world = World::new();
    world.add(yard)?;
    let mesh = Baker::new(&world, &Settings::default()).run()?;

    // Keep the scratch: once it has grown, queries allocate nothing.
    let mut scratch = Scratch::new();
    let mut profile = Profile::default();
    for radius in [0.35, 0.8] {
        profile.radius = radius;
        let mut query = mesh.query(&profile, &mut scratch)?;
        let path = query.path(Point::new(5.0, 2.0, 1.0), Point::new(25.0, 2.0, 1.0))?;
        println!("radius {radius} m: {}, {:.1} m", path.status.name(), path.length());
        for point in path.points {
            println!("  {point}");
        }
    }
    Ok(())
}
