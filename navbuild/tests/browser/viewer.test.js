// The page of `navbuild view`, used as a person uses it.

import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";

import { findCoordinates } from "../../page/text.js";
import {
  assertNear,
  colourAt,
  colours,
  copied,
  eventually,
  fromAbove,
  press,
  settled,
  shows,
  startHarness,
} from "./harness.js";

const [STREET, PARLOUR, INN_ROOF, INN_FLOOR] = [
  [-28, 0, 2.5],
  [-12, 12, 2.5],
  [-45, 12, 6.5],
  [-45, 12, 2.5],
];
const [SKY, ROAD, GRASS, ROOF] = [
  [24, 34, 48],
  [104, 110, 122],
  [132, 186, 112],
  [196, 184, 164],
];
const town = fromAbove([-28, 6, 2.5], 60);

const numbersOf = (text) => text.match(/-?\d+(\.\d+)?/g).map(Number);
const addressOf = async (page) => new URLSearchParams(await page.evaluate(() => location.hash.slice(1)));
const fieldOf = async (page, name) => numbersOf(await page.getByRole("textbox", { name, exact: true }).inputValue());

describe("the viewer", () => {
  let harness;
  before(async () => (harness = await startHarness()));
  after(() => harness?.stop());

  it("opens on a picture of the whole town, and says what to click", () =>
    harness.withViewer({}, async (page) => {
      await shows(page, "#hint", "Click the ground where a walk starts");
      const pixels = await colours(page, { x: 400, y: 100, width: 400, height: 300 });
      const share = (wanted) =>
        pixels.filter((pixel) => pixel.every((value, at) => Math.abs(value - wanted[at]) < 4)).length / pixels.length;
      assert.ok(share(GRASS) > 0.15 && share(ROAD) > 0.02 && share(SKY) > 0.1, [GRASS, ROAD, SKY].map(share).join());
    }));

  it("finds by two clicks and by a drag the path of navbuild query, and returns to it after a reload", () =>
    harness.withViewer(town, async (page) => {
      const assertPathIsQuerys = async (goal) => {
        const line = await eventually(async () => {
          const text = await page.locator("#path-line").textContent();
          assertNear(numbersOf(text), [...STREET, ...goal], 0.3);
          return text;
        });
        const { points, length } = JSON.parse(harness.navbuild(["query", "navmesh.db"], line));
        assert.ok(points.length > 2, "the path is a straight line");
        await shows(page, "#verdict", `The walk succeeds: ${length.toFixed(1)} m, ${points.length} points`);
        assertNear(numbersOf(await copied(page, "Copy points")), points.flat(), 0.0001);
        return points;
      };
      await town.click(page, STREET);
      await town.click(page, PARLOUR);
      const [a, b] = await assertPathIsQuerys(PARLOUR);
      const onPath = await town.pixel(
        page,
        a.map((value, axis) => (value + b[axis]) / 2),
      );
      assertNear(await colourAt(page, onPath), [255, 64, 84], 30);

      const [from, to] = [await town.pixel(page, PARLOUR), await town.pixel(page, INN_ROOF)];
      const label = await page.getByRole("button", { name: "Goal", exact: true }).boundingBox();
      await page.mouse.move(label.x + 9, label.y + 9);
      await page.mouse.down();
      await page.mouse.move(label.x + 9 + to[0] - from[0], label.y + 9 + to[1] - from[1], { steps: 3 });
      await page.mouse.up();
      await assertPathIsQuerys(INN_ROOF);

      await eventually(async () => assertNear(numbersOf((await addressOf(page)).get("goal")), INN_ROOF, 0.3));
      await page.reload();
      await assertPathIsQuerys(INN_ROOF);
      assertNear(await colourAt(page, await town.pixel(page, [-15, -2, 2.5])), ROAD, 25);
    }));

  it("says at the place why a wider walker fails, and shades what it can reach", () =>
    harness.withViewer({ view: `${town.view}&start=${STREET}&goal=${PARLOUR}` }, async (page) => {
      await page.locator("summary", { hasText: "Walker" }).click();
      await page.getByRole("spinbutton", { name: "Radius" }).fill("0.8");
      const [, finding] = harness.navbuild(["why", "navmesh.db", ...STREET, ...PARLOUR, "radius=0.8"]).split("\n");
      await shows(page, "#reasons", finding);
      await shows(page, ".marker", "1.30 m wide");

      await press(page, "Reach");
      await town.click(page, [-28, -2, 2.5]);
      const greenness = async (point) =>
        colourAt(page, await town.pixel(page, point)).then(([red, green]) => green - red);
      const [road, room] = [
        [-15, -2, 2.5],
        [-15, 9.5, 2.5],
      ];
      await eventually(async () => assert.ok((await greenness(road)) > 60 && (await greenness(room)) < 30));
      await press(page, "Reset the walker");
      await eventually(async () => assert.ok((await greenness(room)) > 60));
    }));

  it("lets an obstacle shut a door and a link open the room, and copies both", () =>
    harness.withViewer({ view: `${town.view}&start=${STREET}&goal=${PARLOUR}&tool=obstacle` }, async (page) => {
      await town.click(page, [-12, 7.6, 2.5]);
      const [box, pawn] = [await copied(page, "Copy line"), await copied(page, "Copy Pawn")];
      assertNear(numbersOf(box), [-12, 7.6, 3.5, 4, 0.5, 2, 0], 0.2);
      assert.match(pawn, /^A3D_CreateWalkObstacleBox\((-?\d+\.\d+, ){6}0\.0\);$/);
      await press(page, "Path");
      await shows(page, "#reasons", "Obstacle 1, whose centre is");

      await press(page, "Link");
      await town.click(page, [-20, 2, 2.5]);
      await town.click(page, [-15, 12.8, 2.5]);
      await page.getByRole("checkbox", { name: "One-way" }).check();
      assert.match(await copied(page, "Copy Pawn"), /^A3D_CreateWalkLink\((-?\d+\.\d+, ){6}true\);$/);
      writeFileSync(join(harness.folder, "links.txt"), await copied(page, "Copy line"));
      harness.navbuild(["world.db", "linked.db", "--links", "links.txt", "--area", "-30", "1", "-5", "15"]);
      assert.equal(JSON.parse(harness.navbuild(["info", "linked.db", "--json"])).links[0].oneway, true);
      await press(page, "Path");
      await shows(page, "#verdict", /The walk succeeds.*1 link/);
    }));

  it("offers the climb that gets into a pen, takes it as a vault, and draws the moves by kind", () => {
    const pen = fromAbove([-66, -26, 2.5], 14);
    return harness.withViewer({ view: `${pen.view}&start=-61,-26,2.5&goal=-66,-26,2.5` }, async (page) => {
      await page.getByRole("button", { name: /^Allow climb=/ }).click();
      await shows(page, "#verdict", /The walk succeeds.*1 vault/);
      const fence = await pen.pixel(page, [-68.95, -25, 3.6]);
      const isPink = () => colourAt(page, fence).then(([red, green, blue]) => red > green + 20 && blue > green + 20);
      await page.getByRole("checkbox", { name: "Drops" }).check();
      assert.equal(await isPink(), false);
      await page.getByRole("checkbox", { name: "Vaults" }).check();
      assert.equal(await isPink(), true);
    });
  });

  it("names an interior by its door, and walks through that door", () => {
    writeFileSync(join(harness.folder, "doors.txt"), `door ${STREET.join(" ")} 56 -62 1000 to_interior=7`);
    harness.navbuild(["world.db", "doors.db", "--links", "doors.txt"]);
    return harness.withViewer({ words: ["doors.db"], view: `start=${PARLOUR}&goal=57,-61,1000` }, async (page) => {
      assert.match(await page.getByRole("combobox").textContent(), /Interior 7: /);
      await press(page, "Allow doors=on");
      await shows(page, "#verdict", /The walk succeeds.*1 door/);
    });
  });

  it("drops a crowd, which walks to a click", () =>
    harness.withViewer(
      { view: `${town.view}&tool=crowd&crowdSize=6&crowdSpeed=9.27`, viewport: { width: 720, height: 400 } },
      async (page) => {
        await town.click(page, STREET);
        await shows(page, "#tally", "walking");
        await town.click(page, [-20, 0, 2.5]);
        await shows(page, "#tally", "6 arrived");
      },
    ));

  it("cuts away a roof, shows the collision, and goes to an interior and to a line from /save", () =>
    harness.withViewer(
      { words: ["navmesh.db", "--world", "world.db"], view: `${town.view}&tool=point` },
      async (page) => {
        await town.click(page, PARLOUR);
        assert.ok((await fieldOf(page, "Point"))[2] > 5, "the click passes through the house's roof");
        await page.getByRole("checkbox", { name: "Collision" }).uncheck();
        assertNear(await colourAt(page, await town.pixel(page, INN_ROOF)), ROOF, 30);
        await page.getByRole("spinbutton", { name: "Z of the cut" }).fill("4");
        assertNear(await colourAt(page, await town.pixel(page, INN_ROOF)), GRASS, 30);
        await town.click(page, INN_FLOOR);
        assertNear(await fieldOf(page, "Point"), INN_FLOOR, 0.2);

        await page.getByRole("combobox").selectOption({ index: 1 });
        await eventually(async () => assertNear([numbersOf((await addressOf(page)).get("at"))[2]], [1000], 3));
        await eventually(async () => assert.equal((await addressOf(page)).get("cut"), "1001.7"));
        const goTo = page.getByRole("textbox", { name: "Coordinates to go to" });
        await goTo.fill("AddPlayerClass(0,-45.0000,12.0000,3.5000,269.1425,0,0,0,0,0,0); // the inn");
        await goTo.press("Enter");
        await eventually(async () => assertNear(numbersOf((await addressOf(page)).get("at")), [-45, 12, 3.5], 5));
      },
    ));

  it("pans with the ground, zooms at the pointer, orbits its target and flies", () =>
    harness.withViewer(town, async (page) => {
      const poseIs = (wanted) =>
        eventually(async () => {
          const address = await addressOf(page);
          assertNear(
            ["at", "yaw", "pitch", "distance"].flatMap((key) => numbersOf(address.get(key))),
            wanted,
            0.4,
          );
        });
      const drag = async (from, to, button) => {
        await page.mouse.move(...from);
        await page.mouse.down({ button });
        await page.mouse.move(...to, { steps: 2 });
        await page.mouse.up({ button });
      };
      const [middle, south] = [await town.pixel(page, [-28, 6, 2.5]), await town.pixel(page, STREET)];
      await drag(south, middle, "left");
      await poseIs([...STREET, 0, 90, 60]);
      await page.mouse.move(...south);
      await page.mouse.wheel(0, -500 * Math.LN2);
      await poseIs([-28, -3, 2.5, 0, 90, 30]);
      await drag(middle, [middle[0] - 100, middle[1] - 200], "right");
      await poseIs([-28, -3, 2.5, 30, 30, 30]);
      // The eye is at (-15, -25.5, 17.5), and stays there.
      await page.keyboard.press("f");
      await drag(middle, [middle[0] + 200, middle[1] - 200], "left");
      await poseIs([-15, 4.5, 17.5, 0, 0, 30]);
      assert.equal(await page.getByRole("textbox", { name: "Start" }).inputValue(), "", "a drag is taken for a click");
    }));

  it("draws only what is in view", () => {
    const floors = [0, 1, 2].map((at) => `v ${600 * at} 0 0\nv ${600 * at + 20} 0 0\nv ${600 * at} 20 0\nf -3 -2 -1\n`);
    writeFileSync(join(harness.folder, "far.obj"), floors.join(""));
    harness.navbuild(["far.obj", "far.db", "--up", "z"]);
    return harness.withViewer({ words: ["far.db"], view: fromAbove([605, 5, 0], 100).view }, async (page) => {
      await page.waitForSelector('#canvas[data-chunks-drawn="1"]');
      await press(page, "Whole map");
      await page.waitForSelector('#canvas[data-chunks-drawn="3"]');
    });
  });

  it("works by keyboard in a small window", () =>
    harness.withViewer({ view: fromAbove(STREET, 20).view, viewport: { width: 380, height: 600 } }, async (page) => {
      await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
      assertNear(await fieldOf(page, "Start"), STREET, 0.02);
      await page.keyboard.press("d");
      await settled(page);
      await page.keyboard.press("Enter");
      await shows(page, "#verdict", "The walk succeeds");
      const [x, y] = await fieldOf(page, "Goal");
      assert.ok(x > STREET[0] && y === STREET[1], `${x}, ${y}`);
      const overflows = (panel) =>
        panel.scrollWidth > panel.clientWidth || panel.getBoundingClientRect().bottom > innerHeight + 1;
      assert.equal(await page.locator("#panel").evaluate(overflows), false);
    }));

  it("keeps names as text, follows a new bake, and says when navbuild has stopped", () => {
    const name = "<img src=x onerror=alert(1)>.db";
    copyFileSync(join(harness.folder, "navmesh.db"), join(harness.folder, name));
    const view = `start=${STREET}&goal=${PARLOUR}&tool=<b>&cut=NaN&edit=box 1&edit=<b>&at=1e99,0,0`;
    return harness.withViewer({ words: [name], view }, async (page, server) => {
      await shows(page, "#verdict", "The walk succeeds");
      assert.equal(await page.locator("#name").textContent(), name);
      harness.navbuild(["world.db", name, "--keep", "doors", "--area", "-30", "-5", "-5", "15"]);
      await shows(page, "#verdict", "The goal is cut off");
      await press(page, "Add this link");
      await shows(page, "#verdict", "1 link");
      writeFileSync(join(harness.folder, name), "no mesh");
      await shows(page, "#notices", `cannot load ${name}`);
      assert.equal(await page.locator("img, b").count(), 0);
      server.kill();
      await shows(page, "#notices", "navbuild view has stopped");
    });
  });

  it("shows a server's state, takes its profiles, and follows a new save", () => {
    const save = (...records) =>
      writeFileSync(
        join(harness.folder, "state.jsonl"),
        [{ a3dnav_state: { version: 1, mesh: "", area: null } }, ...records, "end"]
          .map((record) => JSON.stringify(record))
          .join("\n"),
      );
    const door = { box: { centre: [-12, 8, 3.5], size: [3, 0.5, 2], heading: 0 } };
    const wide = { profile: { id: 4, options: "radius=0.8" } };
    save(wide, { obstacle: { id: 12, enabled: true, world: -1, shape: door } });
    const [words, view] = [["navmesh.db", "--state", "state.jsonl"], `${town.view}&start=${STREET}&goal=${PARLOUR}`];
    return harness.withViewer({ words, view }, async (page) => {
      await shows(page, "body", /obstacle 12, whose centre is/i);
      await page.getByText("Obstacle 12", { exact: true }).first().waitFor();
      save(wide);
      await shows(page, "#verdict", "The walk succeeds");
      await page.locator("#walker-summary").locator("..").click();
      await page.getByLabel("Profile of the server").selectOption({ label: "4: radius=0.8" });
      await shows(page, "body", "The narrowest place on the best way is 1.30 m wide");
    });
  });

  it("reads coordinates as people paste them", () => {
    for (const [text, wanted] of [
      ["1200 -1000 4.4", [1200, -1000, 4.4]],
      ["(1.5, −2, 3e1)", [1.5, -2, 30]],
      ["10 20", [10, 20]],
      ["1.0, 2.0, 3.0, 90.0", [1, 2, 3]],
      ["SetPlayerPos(player1, 1958, 1343.2, 15.4);", [1958, 1343.2, 15.4]],
      ["CreateObject(19379, -28.0, -94.0, 2.6, 0.0, 0.0, 0.0); // gate 2", [-28, -94, 2.6]],
      ["1,5 2,5 3,5", null],
      ["1 2 99999", null],
      ["home", null],
    ]) {
      assert.deepEqual(findCoordinates(text), wanted, text);
    }
  });
});
