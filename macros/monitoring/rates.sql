{#-
    Each rate of the daily health, from the columns of int_identity__daily_counts, and how it is watched:

    sample      how many independent observations a day's rate is worth
    falls       a fall is watched for, and not a rise, unless it has `rises` too
    backfill    the part of `hits` that later sign-ins can add to an older day
    grows_with  traffic alone can raise it: by its `volume`, as ids from the clock repeat more on a busy day, or by
                its `mix`, as a tracker may always have sent null for anonymous visitors
    least       the least move in points, where a sale or a mailing makes smaller ones
-#}
{% macro _rates() %}
    {% set of_events = {'total': 'total_events', 'sample': 'sample_size'} %}
    {% set of_sessions = {'sample': 'unique_sessions / 2.0', 'grows_with': 'volume'} %}
    {% set known_devices = 'greatest(identified_devices, direct_devices)' %}
    {% do return({
        'stitch_rate_pct': dict(of_events, hits='identified_events', falls=true, rises=true, backfill='identified_events - direct_events'),
        'direct_rate_pct': dict(of_events, hits='direct_events', falls=true, rises=true),
        'direct_visitor_pct': {'hits': 'direct_visitors', 'total': 'visitors', 'sample': 'visitors', 'falls': true, 'rises': true},
        'rejected_rate_pct': dict(of_events, hits='rejected_events', grows_with='mix'),
        'no_identifier_pct': dict(of_events, hits='total_events - visitor_events', grows_with='mix'),
        'shared_device_pct': dict(of_events, hits='shared_device_events'),
        'consolidation_rate_pct': {
            'hits': 'unique_devices - device_users', 'total': 'unique_devices', 'sample': 'unique_devices / 2.0',
            'falls': true, 'rises': true, 'backfill': 'unique_devices - device_users',
        },
        'devices_per_100_events': {'hits': 'unique_devices', 'total': 'device_events', 'sample': 'sample_size * device_events / total_events'},
        'shared_session_id_pct': dict(of_sessions, hits='shared_session_ids', total='session_ids'),
        'repeated_session_pct': dict(of_sessions, hits='unique_sessions - session_ids', total='unique_sessions'),
        'known_sign_in_pct': {'hits': 'direct_devices', 'total': known_devices, 'sample': known_devices, 'falls': true, 'least': 20},
        'many_device_pct': {'hits': 'many_device_users', 'total': 'identified_device_users', 'sample': 'identified_device_users', 'least': 10},
        'switched_device_pct': {'hits': 'switched_devices', 'total': 'direct_devices', 'sample': 'direct_devices', 'grows_with': 'volume'},
        'largest_person_pct': {
            'hits': 'case when largest_person_devices >= 10 then largest_person_devices else 0 end',
            'total': 'unique_devices', 'sample': 'unique_devices',
        },
    }) %}
{% endmacro %}


{#- scale * hits / total to two places. A half is exact in a float only before the point moves, hence two steps.
    Trino's quotient has no more places than its operands. -#}
{% macro _ratio(hits, total, scale=100) -%}
    round(round({{ 100 * scale }}.000000 * ({{ hits }}) / nullif({{ total }}, 0)) * 0.01, 2)
{%- endmacro %}


{#- The counts and rates of the daily health. Where there is no row of counts, they read as an empty day. -#}
{% macro _health_columns() -%}
    {%- for name in ['total_events', 'identified_events', 'unique_users', 'identified_users', 'unique_devices', 'unique_sessions'] %}
    coalesce({{ name }}, 0) as {{ name }},
    {%- endfor %}
    {%- for name, rate in identity_resolution._rates().items() %}
    {{ identity_resolution._ratio(rate.hits, rate.total) }} as {{ name }},
    {%- endfor %}
    {{ identity_resolution._ratio('identified_devices', 'identified_device_users', scale=1) }} as devices_per_person
{%- endmacro %}


{#-
    Whether two percentages, each from a sample of that size, differ by more than chance. This is the G-test, as the
    usual z-test is far off for small samples and for rates near 0 or 100.
-#}
{% macro _beyond_chance(rate, sample, other_rate, other_sample, settings) -%}
    {%- set pooled = '(%s * %s + %s * %s) / nullif(%s + %s, 0)' | format(rate, sample, other_rate, other_sample, sample, other_sample) -%}
    (
        {{ sample }} >= {{ settings.min_sample }} and {{ other_sample }} >= {{ settings.min_sample }}
        and 2 * (
            ({{ sample }} + {{ other_sample }}) * {{ identity_resolution._entropy(pooled) }}
            - {{ sample }} * {{ identity_resolution._entropy(rate) }}
            - {{ other_sample }} * {{ identity_resolution._entropy(other_rate) }}
        ) >= {{ settings.min_sigmas ** 2 }}
    )
{%- endmacro %}


{% macro _entropy(percent) -%}
    {%- set share = 'least(greatest(' ~ identity_resolution._as_float(percent) ~ ' / 100, 1e-12), 1 - 1e-12)' -%}
    (-{{ share }} * ln({{ share }}) - (1 - {{ share }}) * ln(1 - {{ share }}))
{%- endmacro %}
