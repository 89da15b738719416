//! `why`.

use tiny_skia::Pixmap;

use crate::plan::Plan;
use crate::test_folder::TestFolder;

/// From the west of a walled lawn to its east.
const ACROSS: &str = "5 10 1 25 10 1";

struct Answer(String);

fn why(dir: &TestFolder, arguments: &str) -> Answer {
    Answer(dir.succeed(&format!("why plan.db {arguments}")).0)
}

fn why_after(dir: &TestFolder, edits: &str, arguments: &str) -> Answer {
    dir.write("edits.txt", edits);
    why(dir, &format!("{arguments} --edits edits.txt"))
}

impl Answer {
    #[track_caller]
    fn says(&self, words: &str) -> &Self {
        assert!(self.0.contains(words), "no {words:?} in:\n{}", self.0);
        self
    }

    #[track_caller]
    fn omits(&self, words: &str) -> &Self {
        assert!(!self.0.contains(words), "{words:?} in:\n{}", self.0);
        self
    }

    #[track_caller]
    fn after(&self, words: &str) -> &str {
        self.says(words).0.split_once(words).unwrap().1
    }

    /// The numbers that follow some words must be near those wanted.
    #[track_caller]
    fn gives(&self, words: &str, wanted: &[f64], tolerance: f64) -> &Self {
        let pieces = self.after(words).split(|letter: char| !letter.is_ascii_digit() && !"-.".contains(letter));
        let found: Vec<f64> =
            pieces.filter_map(|it| it.trim_end_matches('.').parse().ok()).take(wanted.len()).collect();
        let is_near = found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| (a - b).abs() <= tolerance);
        assert!(is_near, "{found:?} after {words:?} is not {wanted:?} in:\n{}", self.0);
        self
    }
}

#[test]
fn a_walk_that_succeeds_gets_its_length_and_a_remark_on_an_end_that_moved() {
    let dir = Plan::walled(&[[9.0, 11.0]]).bake();
    why(&dir, ACROSS).gives("succeeds, and is", &[20.0], 0.01).omits("snaps");
    why(&dir, "-2 10 1 25 10 1").says("succeeds").gives("The start snaps to", &[0.35, 10.0, 0.0, 2.35, 1.0], 0.1);
}

#[test]
fn an_end_off_the_mesh_is_told_with_the_nearest_ground() {
    let dir = Plan::walled(&[]).floor("rock", [40.0, 0.0, 50.0, 10.0], 20.0).bake();
    why(&dir, "-12 10 5 25 10 1").says("start_off_mesh").gives(
        "The start,",
        &[-12.0, 10.0, 5.0, 13.0, 0.0, 10.0, 0.0],
        0.1,
    );
    why(&dir, "5 10 1 28 5 20")
        .says("goal_off_mesh")
        .omits("The start")
        .gives("The goal,", &[28.0, 5.0, 20.0, 12.0, 40.0, 5.0, 20.0], 0.1)
        .gives("ground at a Z of", &[0.0], 0.03);
    why(&dir, "1e30 0 0 5 5 -40").says("beyond the world").gives("The goal,", &[5.0, 5.0, -40.0, 40.0], 0.03);
}

#[test]
fn an_end_on_ground_that_the_walker_cannot_use_is_told_why() {
    let dir = Plan::walled(&[]).floor("rock", [40.0, 0.0, 80.0, 1.0], 0.0).bake();
    why(&dir, "5 10 1 60 0.5 1 radius=0.7").says("of the goal").gives("room for a radius of", &[0.47], 0.04);
    why(&dir, "5 10 1 60 0.5 1 avoid=rock,road").says("is rock, which the walker avoids").omits("road");
    why_after(&dir, "box 2 2 1 1 1 2 0\ncylinder 8 12 1 4 2", "2 4 1 8 12 1").gives(
        "by obstacle",
        &[2.0, 8.0, 12.0, 1.0],
        0.0,
    );
}

#[test]
fn the_narrowest_place_is_the_widest_door_and_not_the_nearest() {
    let dir = Plan::walled(&[[2.0, 3.4], [9.6, 10.4]]).bake();
    why(&dir, &format!("{ACROSS} radius=0.9"))
        .gives("on the best way is", &[1.4], 0.1)
        .gives("wide, at", &[15.0, 2.7, 0.0], 0.55)
        .gives("a radius of", &[0.68], 0.05);
    let widest: f64 = why(&dir, &format!("{ACROSS} radius=0.9")).after("a radius of ")[..4].parse().unwrap();
    why(&dir, &format!("{ACROSS} radius={widest}")).says("succeeds");
    why(&dir, &format!("{ACROSS} radius={}", widest + 0.01)).says("fails");
}

#[test]
fn of_doors_in_a_row_the_narrowest_is_named_from_either_side() {
    let second = Plan::walled(&[[9.2, 10.8]]).block([20.0, -1.0, 20.2, 15.0], 3.0).block([20.0, 16.0, 20.2, 21.0], 3.0);
    let dir = second.bake();
    for ends in [ACROSS, "25 10 1 5 10 1"] {
        why(&dir, &format!("{ends} radius=0.9")).gives("on the best way is", &[1.0, 20.1, 15.5, 0.0], 0.15);
    }
}

#[test]
fn a_gap_between_two_corners_is_measured_aslant() {
    let lawn = Plan::default().floor("grass", [0.0, 0.0, 30.0, 20.0], 0.0);
    let dir = lawn.block([13.0, -1.0, 15.0, 10.0], 3.0).block([15.6, 10.8, 17.6, 21.0], 3.0).bake();
    why(&dir, &format!("{ACROSS} radius=0.9")).gives("on the best way is", &[1.0, 15.3, 10.4, 0.0], 0.12);
}

#[test]
fn islands_are_told_with_their_sizes_and_where_they_come_nearest() {
    let lawn = Plan::default().floor("grass", [0.0, 0.0, 30.0, 20.0], 0.0);
    let dir = lawn.floor("rock", [33.0, 24.0, 43.0, 34.0], 2.0).bake();
    let answer = why(&dir, "5 5 1 40 30 3");
    answer
        .gives("The start's has", &[600.0, 100.0], 10.0)
        .gives("come nearest at", &[30.0, 20.0, 0.0, 33.0, 24.0, 2.0, 5.0], 0.2)
        .gives("a rise of", &[2.0], 0.03)
        .says("a hole");
    why(&dir, "40 30 3 5 5 1").gives("a drop of", &[2.0], 0.03);
    why_after(&dir, answer.after("the walk succeeds: ").lines().next().unwrap(), "5 5 1 40 30 3")
        .says("It takes link 1");
}

/// A lawn and a footway with a railing between them. At their east end, the lawn climbs by a ramp to a terrace, from
/// which landings of these heights lead down to the footway.
fn railed_footway(landings: &[f64]) -> Plan {
    let lawn = Plan::default().floor("grass", [0.0, 0.0, 30.0, 8.0], 0.0);
    let (top, west) = (landings[0], 46.0 - 8.0 * landings.len() as f64);
    let plan = (lawn.face("rock", [[30.0, 0.0, 0.0], [38.0, 0.0, top], [38.0, 8.0, top], [30.0, 8.0, 0.0]]))
        .floor("rock", [38.0, 0.0, 46.0, 8.0], top)
        .floor("pavement", [0.0, 8.0, west, 14.0], 0.0)
        .block([-1.0, 7.99, 38.0, 8.01], 4.0);
    let wests = (0..).map(|number| 38.0 - 8.0 * f64::from(number));
    wests.zip(landings).fold(plan, |plan, (west, &z)| plan.floor("rock", [west, 8.0, west + 8.0, 14.0], z))
}

#[test]
fn a_riser_just_over_the_step_is_named_before_a_link_and_the_step_that_is_offered_mends_the_walk() {
    let dir = railed_footway(&[0.5]).bake();
    for ends in ["5 4 1 5 11 1", "5 11 1 5 4 1"] {
        let answer = why(&dir, ends);
        answer.gives("over a riser of", &[0.5], 0.01).gives(" m at", &[38.0], 0.2).omits("come nearest");
        assert!(answer.after("--step").contains("With this link the walk succeeds: link 3"), "{}", answer.0);
    }
    let step = why(&dir, "5 4 1 5 11 1").after("--step ")[..4].to_owned();
    dir.succeed(&format!("plan.obj plan.db --up z --step {step}"));
    why(&dir, "5 4 1 5 11 1").says("The walk succeeds");
}

#[test]
fn of_several_risers_the_highest_sets_the_step_and_a_ledge_sets_none() {
    // The ramp passes the lower landing at every height, but behind the railing.
    why(&railed_footway(&[1.1, 0.5]).bake(), "5 4 1 5 11 1").gives("over 2 risers, the highest of", &[0.6], 0.01);
    why(&railed_footway(&[1.1]).bake(), "5 4 1 5 11 1").omits("--step").says("come nearest").says("With this link");
}

#[test]
fn a_deck_in_the_sky_comes_nearest_to_the_top_of_a_hill_below() {
    let (mut plan, top) = (Plan::default(), [12.0, 9.0, 4.0]);
    for side in [[1.0, 1.0, 0.0], [37.0, 1.0, 0.0], [37.0, 37.0, 0.0], [1.0, 37.0, 0.0], [1.0, 1.0, 0.0]].windows(2) {
        plan = plan.face("grass", [side[0], side[1], top, top]);
    }
    let dir = plan.floor("rock", [2.0, 15.0, 22.0, 25.0], 200.0).bake();
    why(&dir, "30 30 2 20 20 201").gives("come nearest at", &[12.0, 9.0, 4.0, 12.0, 15.0, 200.0], 1.5).says("step");
}

#[test]
fn islands_that_links_join_to_the_start_count_as_its_own() {
    let lawns = [0.0, 30.0, 42.0].map(|west| [west, 0.0, west + 10.0, 10.0]);
    let dir = lawns.into_iter().fold(Plan::default(), |plan, lawn| plan.floor("grass", lawn, 0.0)).bake();
    why(&dir, "5 5 1 47 5 1").gives("a gap of", &[32.0], 0.2);
    why_after(&dir, "link 9 5 0 31 5 0", "5 5 1 47 5 1").gives("a gap of", &[2.0], 0.2);
}

#[test]
fn an_avoided_area_is_named_where_it_cannot_be_got_round() {
    let dir = Plan::walled(&[[9.0, 11.0]]).bake();
    let volumes = "box 9 10 0 1 4 1 0 area=road\nbox 20 10 0 2 30 1 0 area=road\nbox 23 10 0 1 4 1 0 area=sand";
    why_after(&dir, volumes, &format!("{ACROSS} avoid=road,sand"))
        .says("Every way crosses road")
        .gives("comes to it at", &[19.0], 0.05)
        .omits("sand");
}

#[test]
fn only_the_obstacles_that_shut_the_way_are_named() {
    let dir = Plan::walled(&[[9.0, 11.0]]).bake();
    let edits = "box 9 10 1 1 1 2 0\nbox 15 10 1 1 3 2 0 world=4\nbox 15 10 1 1 3 2 0\nswitch 3 off";
    why_after(&dir, edits, ACROSS).says("succeeds");
    why_after(&dir, edits, &format!("{ACROSS} world=4"))
        .gives("Obstacle", &[2.0, 15.0, 10.0, 1.0], 0.0)
        .omits("Obstacle 1")
        .omits("Obstacle 3");
}

#[test]
fn causes_are_told_as_choices_or_as_all_needed() {
    let dir = Plan::walled(&[[2.0, 3.0], [8.5, 11.5]]).bake();
    let wide = format!("{ACROSS} radius=0.9");
    why_after(&dir, "box 15 10 1 1 4 2 0", &wide).says("Obstacle 1").says("Or: The narrowest").omits("All of these");
    why_after(&dir, "box 15 10 1 1 4 2 0\nbox 20 10 0 2 30 1 0 area=road", &format!("{ACROSS} avoid=road radius=0"))
        .says("crosses road")
        .omits("Obstacle");
    why_after(&dir, "box 10 10 1 1 30 2 0\nbox 20 10 0 2 30 1 0 area=road", &format!("{ACROSS} avoid=road"))
        .says("Obstacle 1")
        .says("crosses road")
        .says("All of these");
}

#[test]
fn a_link_that_the_walker_may_not_take_is_named() {
    let (dir, link) = (Plan::walled(&[]).bake(), "link 17 10 0 13 10 0");
    why_after(&dir, link, &format!("{ACROSS} links=off")).gives("links=off.", &[13.0, 10.0, 0.0, 17.0], 0.03);
    why_after(&dir, &format!("{link} oneway=on"), ACROSS).says("Link 1").says("backwards");
    why_after(&dir, &format!("{link} world=3"), ACROSS).says("belongs to world 3");
    why_after(&dir, &format!("{link}\nswitch 1 off"), ACROSS).says("is switched off");
    why_after(&dir, &format!("{link}\nbox 15 10 1 1 1 3 0"), ACROSS).says("Obstacle 2");
}

#[test]
fn the_limits_of_a_walk_are_told_with_what_would_do() {
    let dir = Plan::walled(&[[17.0, 19.0]]).bake();
    let answer = why(&dir, &format!("{ACROSS} budget=1"));
    let enough = answer.says("over_budget").after("A budget of ").split(' ').next().unwrap();
    why(&dir, &format!("{ACROSS} budget={enough}")).says("succeeds");
    why(&dir, &format!("{ACROSS} max_points=2")).says("truncated").says("more than max_points=2");
    // Twice from an end to a jamb, 9.5 m east and 7.35 m north, and through the door.
    why(&dir, &format!("{ACROSS} max_length=21")).gives("but it is", &[25.1], 0.3).gives(
        "A straight walk stops at",
        &[14.15, 10.0, 0.0],
        0.1,
    );
}

#[test]
fn the_picture_is_of_the_narrow_place() {
    let dir = Plan::walled(&[[9.4, 10.6]]).bake();
    why(&dir, &format!("{ACROSS} --draw door.svg radius=0.9"));
    let svg = Answer(dir.text("door.svg"));
    svg.says(" m wide</text>").says("within 0.9 m of a wall").says(">15</text>").omits(">30</text>");
    why(&dir, &format!("{ACROSS} radius=0.9 --draw door.png"));
    assert!(Pixmap::decode_png(&dir.read("door.png")).is_ok());
}

#[test]
fn a_slip_is_refused_by_name() {
    let dir = TestFolder::baked();
    dir.write("edits.txt", "\npath 0 0 0 1 1 1");
    for (arguments, status, complaint) in [
        ("5 5 3 9 9", 2, "TO_Z"),
        ("5,5 5 3 9 9 3", 2, "has a comma"),
        ("5 5 3 9 9 nan", 2, "not a finite number"),
        ("5 5 3 9 9 3 raduis=1", 2, "raduis"),
        ("5 5 3 9 9 3 radius=4", 2, "from 0 to 1 m"),
        ("5 5 3 9 9 3 max_length=-1", 2, "max_length"),
        ("5 5 3 9 9 3 --draw place.obj", 2, ".png or .svg"),
        ("5 5 3 9 9 3 --edits edits.txt", 1, "line 2"),
    ] {
        dir.refuse(&format!("why yard.db {arguments}"), status, &[complaint]);
    }
}
