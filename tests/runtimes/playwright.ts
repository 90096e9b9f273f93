// For the console's suites, which lie outside this folder and so cannot import its packages.

export { AxeBuilder } from "@axe-core/playwright";
export { expect } from "@playwright/test";
