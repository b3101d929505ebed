export const config = {
  name: "billing",
  stripe: { key: process.env.STRIPE_KEY, version: "2024-01" },
};
