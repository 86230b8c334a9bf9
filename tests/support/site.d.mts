import type { IncomingMessage, Server, ServerResponse } from "node:http";

type Body = string | Buffer | undefined;

export interface Served {
  /** The origin, with no slash at its end. */
  url: string;
  server: Server;
  close(): void;
}

/**
 * Serves on loopback what `answer` gives for each path; `undefined` is an empty 404. The content type
 * follows the path's extension. `answer` may set a status and headers on the response.
 */
export function serve(
  answer: (
    path: string,
    request: IncomingMessage,
    response: ServerResponse,
  ) => Body | Promise<Body>,
): Promise<Served>;

/** An answer for `serve`: the files of a folder. */
export function files(folder: string): (path: string) => Promise<Body>;
