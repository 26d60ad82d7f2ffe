// The 0.2.1rc2 wheel nests one package where the workspace controller cannot import it, so
// `workspace/*` answers 404. Preloading this file resolves that name from where it really is.
const { registerHooks } = require("node:module");

const picker = "@deepseek-ai/dsh-host-directory-picker";
const packages = "file:///snapshot/node/node_modules/@deepseek-ai/dsh/node_modules";
const nested = { url: `${packages}/${picker}-browse/node_modules/${picker}/lib/index.js`, shortCircuit: true };

registerHooks({
  resolve: (specifier, context, next) => (specifier === picker ? nested : next(specifier, context)),
});

// The agent's own Node commands must not inherit the preload.
delete process.env.NODE_OPTIONS;
