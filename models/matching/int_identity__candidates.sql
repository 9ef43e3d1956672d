-- One row for each pair of records that is worth comparing. They are in one *block*: at most 30 that agree on a field, or on two.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_records)) }}
{%- set weights = ref('identity_resolution', 'int_identity__weights').render() %}
{%- set fields = identity_resolution._compared_fields(settings) %}
{%- set personal = fields[:3] %}
{%- set blocks_alone = fields | reject('in', ['first_name', 'city']) | list %}
{%- set most = 30 %}

-- Records that agree on a rare value are in that value's block, so a block of it and a second field would add no pair.
with blocked as (
    select
        record_key,
        {{ identity_resolution._hash(['least(first_name, last_name)', 'greatest(first_name, last_name)']) }} as block_key
    from {{ weights }}
    where first_name is not null and last_name is not null
    {%- for a in fields %}
    {%- for b in fields[loop.index0:] if (a == b and a in blocks_alone) or (a in personal and b not in personal[:2])
        or [a, b] == ['street', 'postcode'] %}
    union all
    select
        record_key,
        {{ identity_resolution._hash([fields.index(a) * 100 + fields.index(b), a, b]) }} as block_key
    from {{ weights }}
    where
        {%- for field in [a, b] | unique %}
        {{ 'and ' if not loop.first }}{{ field ~ '_count > ' ~ most if a != b and field in blocks_alone else field ~ ' is not null' }}
        {%- endfor %}
    {%- endfor %}
    {%- endfor %}
),

small_blocks as (
    select block_key from blocked
    group by block_key
    having count(*) between 2 and {{ most }}
),

members as (
    select
        blocked.block_key,
        blocked.record_key
    from blocked
    inner join small_blocks on blocked.block_key = small_blocks.block_key
)

select distinct
    a.record_key as record_a,
    b.record_key as record_b
from members as a
inner join members as b on a.block_key = b.block_key and a.record_key < b.record_key
