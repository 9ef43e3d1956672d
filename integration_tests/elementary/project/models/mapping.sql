select * from {{ ref('identity_resolution', 'identity__mapping') }}
