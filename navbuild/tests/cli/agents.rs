//! The lines of the query language that are about agents and bodies.

use serde_json::{Value, json};

use crate::test_folder::{TestFolder, assert_near};

fn answers(lines: &str) -> Vec<Value> {
    let output = TestFolder::baked().run("query yard.db", lines.as_bytes(), 0).0;
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn agents_bodies_and_obstacles_share_ids_and_a_step_lists_the_agents() {
    let answers = answers(
        "agent 5 5 3\nbox 15 15 3 0.2 40 2 0\nbody 5 20 3 0.4\nagent 6 8 3 speed=4\nagent 8 8 3\nagent 10 10 3\n\
         send 1 25 5 3 speed=5\nchase 4 3 range=2\nsend 6 5 5 99\nstep 6\nremove 2\nmove 3 9 20 3\nremove 5\nstep 6\n",
    );
    assert_eq!(
        answers[..6].iter().map(|answer| answer["id"].as_u64().unwrap()).collect::<Vec<_>>(),
        [1, 2, 3, 4, 5, 6]
    );
    let states = |step: &Value| -> Vec<_> {
        let fields = ["id", "state", "blocker", "failure"];
        step["agents"].as_array().unwrap().iter().map(|agent| json!(fields.map(|key| &agent[key]))).collect()
    };
    let lost = json!([6, "idle", null, "goal_off_mesh"]);
    let first = [json!([1, "blocked", 2, null]), json!([4, "arrived", null, null]), json!([5, "idle", null, null])];
    assert_eq!(states(&answers[9]), [&first[..], std::slice::from_ref(&lost)].concat());
    assert_eq!(states(&answers[13]), [json!([1, "arrived", null, null]), json!([4, "arrived", null, null]), lost]);
    assert_near(&answers[13]["agents"][0]["point"], &[25.0, 5.0, 2.0], 0.03);
    assert_near(&answers[13]["agents"][1]["point"], &[7.3, 19.0, 2.0], 0.4);
}

#[test]
fn each_order_moves_its_agent() {
    let answers = answers(
        "agent 5 5 3\nagent 5 8 3\nagent 15 15 3\nagent 20 20 3\nvehicle 13 15 3 2 5 90\nagent 25 5 3 hold=on priority=-2\n\
         patrol 1 12 5 3 5 5 3 rest=20\nescort 2 1 -2 0\nflee 3 5 6\nwander 4 25 25 3 0.1 areas=road\n\
         send 6 25 25 3\nstop 6\nstep 9\n",
    );
    let agents = &answers[12]["agents"];
    for (agent, place) in [[12.0, 5.0], [12.0, 7.0], [19.5, 15.0], [25.0, 25.0], [25.0, 5.0]].into_iter().enumerate() {
        assert_near(&agents[agent]["point"], &[place[0], place[1], 2.0], 0.6);
    }
}

#[test]
fn a_refused_line_names_its_cause_and_takes_no_id() {
    let cases = [
        ("agent 5 5 99", "there is no ground within reach of"),
        ("agent 5 5 3 speed=0", "the speed must be from 0.1 to 1000, not 0"),
        ("agent 5 5 3 radius=2", "the radius must be from 0 to 1 m"),
        ("body 5 5 3 -1", "the radius must be from 0 to 50, not -1"),
        ("send 7 5 5 3", "there is no agent 7"),
        ("send 1.5 5 5 3", "\"1.5\" is not a whole number"),
        ("send 1 5 5", "send takes 4 numbers, ID X Y Z, but has 3"),
        ("chase 1 9 speed=9", "there is no body or other agent 9"),
        ("patrol 1 5 5 3 6", "patrol takes an ID and then X Y Z for each stop"),
        ("patrol", "patrol takes an ID and then X Y Z for each stop"),
        ("switch 1 off", "1 is an agent or a body, which cannot be switched"),
        ("step 1e9", "the seconds of a step must be from 0 to 600"),
    ];
    let lines: Vec<_> = cases.iter().map(|case| case.0).collect();
    let answers = answers(&format!("agent 5 5 3\n{}\nbody 9 9 3 1\nsend 1 25 5 3\nstep 1\n", lines.join("\n")));
    for ((line, message), answer) in cases.iter().zip(&answers[1..]) {
        assert!(answer["message"].as_str().is_some_and(|it| it.starts_with(message)), "{line}: {answer}");
    }
    assert_eq!(answers[cases.len() + 1]["id"], 2);
    assert_near(&answers[cases.len() + 3]["agents"][0]["point"], &[6.55, 5.0, 2.0], 0.03);
}

#[test]
fn a_scene_is_drawn_with_its_agents_and_a_bad_line_is_named() {
    let dir = TestFolder::with_town();
    dir.write("horde.txt", include_str!("../../../examples/horde.txt"));
    dir.succeed("world.db town.db --area -30 -10 10 30");
    dir.succeed("draw town.db horde.svg --scene horde.txt --area -21 0 -3 17");
    assert!(["walking agent", "arrived agent", "body"].iter().all(|name| dir.text("horde.svg").contains(name)));
    dir.write("bad.txt", "agent -12 0 3\n\nsend 2 0 0 0\n");
    dir.refuse("draw town.db bad.svg --scene bad.txt", 1, &["bad.txt", "line 3", "there is no agent 2"]);
}
