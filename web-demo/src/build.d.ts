/** Set by the build, from the root package. */
declare const ANONATTEST_VERSION: string;
