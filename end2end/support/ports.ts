import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

/** `wanted` if nothing listens on it, else `undefined`. By default, any free port. */
export async function freePort(wanted = 0): Promise<number | undefined> {
  const server = createServer().listen(wanted, "127.0.0.1");
  try {
    await once(server, "listening");
    const { port } = server.address() as AddressInfo;
    await once(server.close(), "close");
    return port;
  } catch {
    return undefined;
  }
}
