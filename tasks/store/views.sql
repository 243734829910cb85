-- The tables that users query, as views of the record. docs/sql.md describes them.
-- The schema `record` holds the Parquet files and the steps in between.
-- With DEFER_BINDING a view is worked out only when a query uses it, which halves the time to open the record.

CREATE MACRO quoted(quotes) AS
    nullif(array_to_string(list_transform(quotes, lambda quote: quote.text), chr(10)), '');

-- Runs take turns, so one that has not finished and is not the last was cut short.
CREATE VIEW runs WITH (DEFER_BINDING) AS
    SELECT run_id, started_at, finished_at,
        CASE WHEN status = 'running' AND entry < max(entry) OVER () THEN 'interrupted' ELSE status END AS status,
        model, fast_model, version, error
    FROM record.latest_runs ORDER BY entry;

CREATE VIEW passed_over WITH (DEFER_BINDING) AS
    SELECT run_id, unnest(from_json(passed_over, '[{"path": "text", "reason": "text", "is_error": "boolean"}]'), recursive := true)
    FROM record.latest_runs WHERE entry = (SELECT max(entry) FROM record.latest_runs);

CREATE VIEW calls WITH (DEFER_BINDING) AS
    SELECT run_id, application_id, brief, role, model, input_tokens, output_tokens, cached_tokens, cost_usd,
        seconds, outcome, applicant, started_at, applicant_id
    FROM record.calls ORDER BY entry;

CREATE VIEW marks WITH (DEFER_BINDING) AS FROM record.marks ORDER BY marked_at;

-- An application that the user has marked stays when its posting leaves the folder, and is then closed.
CREATE VIEW applications WITH (DEFER_BINDING) AS
    WITH spend AS (
        SELECT application_id,
            CASE WHEN count(cost_usd) = count(*) FILTER (outcome = 'ok') THEN round(sum(cost_usd), 10) END AS cost_usd
        FROM record.calls GROUP BY application_id
    )
    SELECT result.application_id, run_id, applicant, brief, setting, title, organisation, deadline,
        CASE WHEN in_folder THEN status ELSE 'closed' END AS status, stale,
        error, screen_score, score, verdict, review_score,
        CASE WHEN spend.application_id IS NULL THEN 0 ELSE spend.cost_usd END AS cost_usd,
        applicant_name, place, pay, model, copy_of,
        list_filter(
            from_json(particulars, '[{"name": "text", "source": {"text": "text"}}]'), lambda item: item.name = 'how_to_apply'
        )[1].source.text AS how_to_apply,
        analysis ->> 'recommendation' AS recommendation, deferred_in, applicant_id,
        (pay_range ->> 'low')::DOUBLE AS pay_low, (pay_range ->> 'high')::DOUBLE AS pay_high,
        pay_range ->> 'currency' AS pay_currency, pay_range ->> 'period' AS pay_period,
        (pay_range ->> 'yearly_low')::DOUBLE AS yearly_pay_low, (pay_range ->> 'yearly_high')::DOUBLE AS yearly_pay_high,
        work_mode,
        from_json(
            coalesce(towns, '[]'),
            '[{"name": "text", "region": "text", "country": "text", "latitude": "double", "longitude": "double"}]'
        ) AS towns,
        url, unwanted, from_json(coalesce(unconfirmed, '[]'), '["text"]') AS unconfirmed, wanted_title,
        stage, same_job_as
    FROM record.latest_results AS result LEFT JOIN spend ON spend.application_id = result.application_id
        LEFT JOIN record.stages ON stages.application_id = result.application_id
    WHERE in_folder OR has_own_mark
    ORDER BY applicant, score DESC NULLS LAST, brief;

CREATE VIEW application_history WITH (DEFER_BINDING) AS
    SELECT entry, application_id, run_id, applicant, brief, title, status, stale, in_folder, error, screen_score,
        score, verdict, review_score, model, applicant_name, applicant_id, brief_id, own_files, same_job_as
    FROM record.applications ORDER BY entry;

CREATE VIEW requirements WITH (DEFER_BINDING) AS
    SELECT application_id, item.text, item.priority, item.status, quoted(item.evidence) AS evidence,
        item.decided_by, item.reason, item.years, item.degree
    FROM (
        SELECT application_id, unnest(from_json(requirements, '[{
            "text": "text", "priority": "text", "status": "text", "evidence": [{"text": "text"}],
            "decided_by": "text", "reason": "text", "years": "double", "degree": "text"
        }]')) AS item
        FROM record.current_results
    );

CREATE VIEW findings WITH (DEFER_BINDING) AS
    SELECT item.finding_id, application_id, brief, item.source, item.severity, item.summary,
        quoted(item.evidence) AS evidence, item.details
    FROM (
        SELECT application_id, brief, unnest(from_json(findings, '[{
            "finding_id": "text", "source": "text", "severity": "text", "summary": "text",
            "evidence": [{"text": "text"}], "details": "text"
        }]')) AS item
        FROM record.current_results
    );

CREATE MACRO drafts_in(drafts) AS from_json(drafts, '[{
    "round": "integer", "document": "text", "text": "text", "review_score": "integer", "shipped": "boolean",
    "is_outline": "boolean", "criticism": ["text"], "blocks": [{"claims": ["json"]}], "rejected": ["json"]
}]');

CREATE VIEW record.current_drafts WITH (DEFER_BINDING) AS SELECT application_id, unnest(drafts_in(drafts)) AS item FROM record.current_results;

CREATE VIEW drafts WITH (DEFER_BINDING) AS
    SELECT application_id, item.round, item.document, item.text, item.review_score, item.shipped, item.is_outline,
        nullif(array_to_string(item.criticism, chr(10)), '') AS criticism
    FROM record.current_drafts;

CREATE VIEW draft_history WITH (DEFER_BINDING) AS
    SELECT DISTINCT application_id, run_id, item.round, item.document, item.text, item.review_score, item.shipped
    FROM (SELECT application_id, run_id, unnest(drafts_in(drafts)) AS item FROM record.applications);

CREATE VIEW claims WITH (DEFER_BINDING) AS
    SELECT application_id, round, document, claim ->> 'text' AS text,
        quoted(from_json(claim -> 'evidence', '[{"text": "text"}]')) AS evidence,
        claim ->> 'status' AS status, nullif(claim ->> 'reason', '') AS reason, claim ->> 'kind' AS kind,
        shipped AND (claim ->> 'status') <> 'rejected' AS shipped
    FROM (
        SELECT application_id, item.round, item.document, item.shipped,
            unnest(flatten(list_transform(item.blocks, lambda block: block.claims)) || item.rejected) AS claim
        FROM record.current_drafts
    );

CREATE MACRO surveyed(analysis, part) AS from_json(json_extract(analysis, '$.survey.' || part), '[{
    "obligation_id": "text", "kind": "text", "date": "date", "is_superseded": "boolean", "section": "text",
    "source": {"text": "text", "document": "text", "page": "integer"}
}]');

CREATE VIEW obligations WITH (DEFER_BINDING) AS
    SELECT application_id, item.obligation_id, item.kind, item.source.text, item.section, item.source.document, item.source.page,
        coalesce(item.is_superseded, false) AS is_superseded
    FROM (SELECT application_id, unnest(surveyed(analysis, 'obligations')) AS item FROM record.current_results);

CREATE VIEW key_dates WITH (DEFER_BINDING) AS
    SELECT application_id, item.date, item.kind, item.is_superseded, item.source.text, item.section, item.source.document,
        item.source.page
    FROM (SELECT application_id, unnest(surveyed(analysis, 'dates')) AS item FROM record.current_results);
