# From this folder, with PREFECT_API_URL naming a server (docs/operation.md has the rest):
#   prefect work-pool create vouched --type process
#   prefect --no-prompt deploy --all
#   prefect worker start --pool vouched
name: vouched

deployments:
  - name: nightly
    description: Ranks the folder, and writes for the best of its new postings.
    entrypoint: vouched.flows.deployed.run_deployed
    schedules:
      - cron: "0 6 * * *"
        timezone: UTC
    concurrency_limit:
      limit: 1
      collision_strategy: CANCEL_NEW
    # Prefect stores parameters. The worker's VOUCHED_FOLDER, VOUCHED_MODEL and so on do the same, and are not stored.
    # With neither, the folder is data/example.
    parameters: {}
    work_pool:
      name: vouched
      job_variables:
        env:
          DO_NOT_TRACK: "1"
          PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY: "false"
