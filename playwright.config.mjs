import { defineConfig } from "@playwright/test";

// Not the app's own port, so that tests never touch the work of someone who is using it.
const port = process.env.TAGLOOM_TEST_PORT ?? "8419";

export default defineConfig({
  testDir: "tests/browser",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: process.env.CHROMIUM },
    screenshot: "only-on-failure",
  },
  projects: [{ name: "browser" }, { name: "packages", testDir: "tests/packages" }],
  webServer: {
    command: `cargo xtask serve --port ${port}`,
    url: `http://127.0.0.1:${port}/`,
    timeout: 1_200_000,
  },
});
