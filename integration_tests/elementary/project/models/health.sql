select * from {{ ref('identity_resolution', 'identity__daily_health') }}
