// Runs navbuild on the demo town, and opens its viewer in headless Chromium.
//
//   A3DNAV_NAVBUILD  the program; target/debug/navbuild by default
//   A3DNAV_CHROMIUM  the browser; chromium on the PATH by default

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

const NAVBUILD = resolve(process.env.A3DNAV_NAVBUILD ?? "target/debug/navbuild");
/** Milliseconds. Every wait is for a condition, so only a failure takes this long. */
const PATIENCE = 120000;

export async function startHarness() {
  const folder = mkdtempSync(join(tmpdir(), "a3dnav-viewer-"));
  const navbuild = (words, input) =>
    execFileSync(NAVBUILD, words, { cwd: folder, input, encoding: "utf8", stdio: "pipe" });
  navbuild(["demo", "."]);
  const browser = await chromium.launch({
    executablePath:
      process.env.A3DNAV_CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
    timeout: PATIENCE,
  });

  /** Runs a test on a viewer of its own. Any error in the page, or any request to another address, fails it. */
  async function withViewer({ words = ["navmesh.db"], view = "", viewport = { width: 900, height: 560 } }, test) {
    const server = spawn(NAVBUILD, ["view", "--no-open", ...words], {
      cwd: folder,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const context = await browser.newContext({
      viewport,
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
    });
    try {
      const [address] = await Promise.race([once(createInterface(server.stdout), "line"), once(server, "exit")]);
      assert.match(String(address), /^http:\/\/127\.0\.0\.1:\d+\//);
      const [page, faults] = [await context.newPage(), []];
      page.setDefaultTimeout(PATIENCE);
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on(
        "console",
        (message) => /WebGL: |GL_INVALID|Content Security/.test(message.text()) && faults.push(message.text()),
      );
      page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
      await page.goto(`${address}#${view}`);
      await settled(page);
      await test(page, server);
      assert.deepEqual(faults, []);
    } finally {
      server.kill();
      await context.close();
    }
  }

  async function stop() {
    await browser.close();
    rmSync(folder, { recursive: true });
  }
  return { folder, navbuild, withViewer, stop };
}

/** Waits until the camera is at rest and all that is in view has been drawn. */
export const settled = (page) => page.waitForSelector('#stage[aria-busy="false"]');

/** Waits until an element's text matches. */
export const shows = (page, selector, hasText) => page.locator(selector).filter({ hasText }).first().waitFor();

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Presses a button, and returns what it has copied. */
export async function copied(page, name) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await press(page, name);
  return eventually(async () => {
    const text = await page.evaluate(() => navigator.clipboard.readText());
    assert.ok(text, `${name} copies nothing`);
    return text;
  });
}

/** The address of a view straight down on a point, and the position in the window of any other point in that view. */
export function fromAbove([x, y, z], distance) {
  const pixel = async (page, point) => {
    const canvas = await page.locator("#canvas").boundingBox();
    const scale = Math.min(canvas.width, canvas.height) / 2 / Math.tan(Math.PI / 8) / (distance + z - point[2]);
    return [
      canvas.x + canvas.width / 2 + (point[0] - x) * scale,
      canvas.y + canvas.height / 2 - (point[1] - y) * scale,
    ];
  };
  const click = async (page, point) => page.mouse.click(...(await pixel(page, point)));
  return { view: `at=${x},${y},${z}&yaw=0&pitch=90&distance=${distance}`, pixel, click };
}

/** The red, green and blue of each pixel of a rectangle of the window. */
export async function colours(page, clip) {
  await settled(page);
  const png = (await page.screenshot({ clip })).toString("base64");
  const bytes = await page.evaluate(async (encoded) => {
    const picture = await createImageBitmap(
      new Blob([Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0))]),
    );
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    return pen.getImageData(0, 0, picture.width, picture.height).data.join();
  }, png);
  const channels = bytes.split(",").map(Number);
  return Array.from({ length: channels.length / 4 }, (_, index) => channels.slice(4 * index, 4 * index + 3));
}

export const colourAt = async (page, [x, y]) => (await colours(page, { x, y, width: 1, height: 1 }))[0];

/** Repeats a check until it holds. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE; ; await new Promise((resume) => setTimeout(resume, 100))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export function assertNear(found, wanted, tolerance) {
  const isNear =
    found.length === wanted.length && found.every((value, index) => Math.abs(value - wanted[index]) <= tolerance);
  assert.ok(isNear, `${found} is not within ${tolerance} of ${wanted}`);
}
