for (;;) console.log("1".repeat(9999));
