const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
throw new Error(`no plan for ${lines[0]}`);
