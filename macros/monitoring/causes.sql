{#- Each cause's code, with its likely_cause and what_to_do in identity__findings. -#}
{% macro _causes() %}
    {% set by_source = 'See identity__daily_source_health for where and when it began' %}
    {% do return({
        'sign_ins_stopped': [
            'Events no longer carry the signed-in user, or sign-in itself is broken. A wave of bots or new visitors looks the same.',
            by_source ~ '. If identified_users fell, check the identify call in the release of that day.',
        ],
        'placeholder': [
            'The tracker sends a placeholder such as null, or a malformed value, in place of an identifier. It is rejected, and merges nobody.',
            'Find the value in identity__rejected_aliases by last_seen_at and row_count, and make the tracker leave the field empty.',
        ],
        'unlisted_placeholder': [
            'Anonymous events carry a default value that is on no list. Until it is rejected, it makes one person of all who carry it.',
            'Find the largest person in identity__persons, or a too_common row in identity__rejected_aliases. Add the value to identity_blocked_values and fix the tracker.',
        ],
        'cookies_reset': [
            'Device ids do not last from one page to the next, or bots without cookies have arrived.',
            by_source ~ '. Check the domain and lifetime of the cookie, and the consent banner. Leave bots out with the where key of the source.',
        ],
        'second_account': [
            'Devices have gained a second account: signing out leaves the wrong user id, or staff sign in as customers.',
            'Run identity_explain on a device with is_shared in identity__user_aliases. Keep the bad rows from linking with link_where.',
        ],
        'session_ids_collide': [
            'Session ids are not unique: they come from the clock, a counter, a constant or a cached page.',
            'Run the analysis identity_session_key_check. Count sessions by device and session id, never by the id alone.',
        ],
        'source_stopped': [
            'The source has stopped loading, or is late.',
            'Check its loader and its where key. If it always lands a day late, or the data is a snapshot, set identity_as_of.',
        ],
        'links_lost': [
            'Fewer events reach a known person: sign-ins are not recorded, cookies are lost, or a source of links is stale.',
            by_source ~ ', and whether direct_rate_pct fell or devices_per_100_events rose with it.',
        ],
        'links_gained': [
            'More events or devices reach one person: a shared value merges strangers, anonymous traffic is missing, or a fault was fixed.',
            by_source ~ ', and the largest people in identity__persons.',
        ],
        'unlinked_users': [
            'Devices that are not seen as shared carry several people: the device id comes from a server, or link_where leaves out their sign-ins.',
            'In identity__events_stitched, find the device_alias_id with the most merged_ids on that day, and run identity_explain on it.',
        ],
        'kiosk': [
            'The device is a kiosk or a test machine, or its id is hard-coded.',
            'Run identity_explain on the alias_id. Add a real kiosk to identity_known_kiosks, and anything else to identity_blocked_values.',
        ],
        'large_person': [
            'A shared value has joined many people, a test account is in use, or cookies do not last.',
            'Run identity_explain on the alias_id. Block or unlink what joins them, or add the person to identity_known_values.',
        ],
        'old_data': [
            'No event is from the last week, so the checks have little or nothing to look at.',
            'For a snapshot, set identity_as_of to the day after its last complete day. Otherwise check the loaders.',
        ],
    }) %}
{% endmacro %}


{#- The select list of one check's findings. Give SQL for the columns that it has, by name; the rest are null. -#}
{% macro _finding(check_name) -%}
    '{{ check_name }}' as check_name,
    {%- for name in ['severity', 'cause', 'source_name', 'metric', 'alias_type', 'alias_id', 'alias'] %}
    {{ kwargs.pop(name, none) or identity_resolution._null_text() }} as {{ name }},
    {%- endfor %}
    {%- for name in ['value', 'baseline', 'threshold'] %}
    {{ identity_resolution._as_float(kwargs.pop(name, 'null')) }} as {{ name }},
    {%- endfor %}
    {{ kwargs.pop('event_date') }} as event_date
{%- endmacro %}
