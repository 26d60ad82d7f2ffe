// The 0.2.1rc2 wheel nests one package where the workspace controller cannot import it, so
// `workspace/*` answers 404. Preloading this file finds it there. Other builds of DSH are unaffected.
const picker = "@deepseek-ai/dsh-host-directory-picker";
const wheel = "file:///snapshot/node/node_modules/@deepseek-ai/dsh/node_modules";

require("node:module").registerHooks?.({
  resolve(specifier, context, next) {
    try {
      return next(specifier, context);
    } catch (error) {
      if (specifier !== picker || !context.parentURL?.startsWith("file:///snapshot/")) throw error;
      return { url: `${wheel}/${picker}-browse/node_modules/${picker}/lib/index.js`, shortCircuit: true };
    }
  },
});

// The agent's own Node commands should not inherit the preload.
process.env.NODE_OPTIONS = process.env.NODE_OPTIONS?.replace(`--require ${JSON.stringify(__filename)}`, "") ?? "";
