-- The last row of each application and run, which is its current state.

CREATE VIEW record.latest_results WITH (DEFER_BINDING) AS
    FROM record.applications
    WHERE (application_id, entry) IN (SELECT (application_id, max(entry)) FROM record.applications GROUP BY application_id);

CREATE VIEW record.current_results WITH (DEFER_BINDING) AS FROM record.latest_results WHERE in_folder;

CREATE VIEW record.latest_runs WITH (DEFER_BINDING) AS
    FROM record.runs QUALIFY row_number() OVER (PARTITION BY run_id ORDER BY entry DESC) = 1;
