// WebKitGTK, over WebDriver. Playwright drives only a WebKit of its own. It needs a display.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { DEADLINE, onPath, type Tab } from './browsers.ts';

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function openInWebKit(url: string): Promise<Tab & { close(): Promise<void> }> {
  const port = await freePort();
  // Without a graphics card, drawing a progress bar through OpenGL takes most of the processor.
  const env = {
    ...process.env,
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
    WEBKIT_SKIA_ENABLE_CPU_RENDERING: '1',
  };
  const driver = spawn(onPath('WebKitWebDriver'), [`--port=${port}`], { env, stdio: 'ignore' });
  const ask = async (method: string, path: string, body?: object) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  while (!(await ask('GET', '/status').catch(() => driver.exitCode !== null))) await setTimeout(50);
  const capabilities = { alwaysMatch: { timeouts: { script: DEADLINE } } };
  const session = `/session/${(await ask('POST', '/session', { capabilities })).sessionId}`;
  await ask('POST', `${session}/url`, { url });
  return {
    evaluate: (work, value) =>
      ask('POST', `${session}/execute/sync`, {
        script: `return (${work})(arguments[0])`,
        args: [value],
      }),
    async close() {
      await ask('DELETE', session).finally(() => driver.kill());
    },
  };
}
