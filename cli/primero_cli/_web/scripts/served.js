// The page that the server gives: to the scorer everything, and to a watcher the table.
import { handOver, useCarrier } from "./api.js";
import { byId, make } from "./dom.js";
import { action } from "./forms.js";
import { network } from "./network.js";
import { panel, row, rows } from "./parts.js";
import { keepScore } from "./places.js";
import { sqlView } from "./queries.js";
import { watch } from "./watcher.js";

useCarrier(network);
if (byId("view").dataset.role === "watcher") watch();
else {
  keepScore({
    files: "a text, Word or Excel file, or a saved mail",
    views: { sql: sqlView },
    more: async () => [
      panel(
        "A backup",
        make(
          "p",
          {},
          "One file holds every hand and payment. Keep it somewhere other than this computer.",
        ),
        action("Download a backup", () => handOver("backup"), "main"),
      ),
      panel("For the curious", rows(row("Ask in SQL", "Any question about the season", "#sql"))),
    ],
  });
}
