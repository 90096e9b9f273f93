/** For whatever shows this pairing to people. */
export const SECURITY_WARNING =
  "For study and hardware modelling only. This pairing has about 59 bits of security, " +
  "by a 2014 estimate. Never protect real data with it.";
